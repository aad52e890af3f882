# The optional peer is the host itself, which supplies its own copy at run time.
autoInstallPeers: false
# No dependency needs its build script.
ignoreScripts: true
