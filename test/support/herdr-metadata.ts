// Herdr's rules for `pane.report_metadata`.

const clean = (text) => text && [...text.trim().replace(/\p{Cc}/gu, "")].slice(0, 80).join("").trim();
const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v)]));
const withoutBlanks = (object) => Object.fromEntries(Object.entries(object).filter(([, value]) => value));
const FIELDS = ["display_agent", "title", "state_labels"];

export function createMetadata(onLapse) {
  const bySource = new Map();
  const lastSeqs = new Map();
  const expiries = new Map();
  let tokens = {};

  /** A report with no `ttl_ms` makes permanent whatever it names. */
  function expire(name, ttlMs, remove) {
    clearTimeout(expiries.get(name));
    const lapse = () => {
      remove();
      onLapse();
    };
    if (ttlMs) expiries.set(name, setTimeout(lapse, ttlMs).unref());
  }

  return {
    report(params) {
      const set = withoutBlanks({
        display_agent: clean(params.display_agent),
        title: clean(params.title),
        state_labels: params.state_labels && mapValues(params.state_labels, clean),
      });
      const cleared = FIELDS.filter((field) => params[`clear_${field}`]);
      const tokenKeys = Object.keys(params.tokens ?? {});
      const presents = Object.keys(set).length + cleared.length > 0;
      if (tokenKeys.some((key) => !/^[\w-]{1,32}$/.test(key))) return "invalid_metadata_token";
      if (cleared.some((field) => set[field]) || !(presents || tokenKeys.length)) return "invalid_metadata_request";
      if (params.seq <= lastSeqs.get(params.source)) return;
      if (params.seq) lastSeqs.set(params.source, params.seq);
      tokens = withoutBlanks({ ...tokens, ...mapValues(params.tokens ?? {}, clean) });
      for (const key of tokenKeys) expire(`token ${key}`, params.ttl_ms, () => delete tokens[key]);
      if (!presents) return;
      expire(`source ${params.source}`, params.ttl_ms, () => bySource.delete(params.source));
      // A report replaces the source's fields, unless it clears one: then it only patches them.
      const kept = cleared.length > 0 ? { ...bySource.get(params.source)?.fields } : {};
      for (const field of cleared) delete kept[field];
      const labels = set.state_labels && { state_labels: { ...kept.state_labels, ...set.state_labels } };
      bySource.set(params.source, { guard: params.agent, fields: { ...kept, ...set, ...labels } });
    },
    shows(agent) {
      const visible = [...bySource.values()].filter(({ guard }) => !guard || guard === agent);
      return Object.assign(
        {},
        ...visible.map(({ fields }) => fields),
        Object.keys(tokens).length ? { tokens: { ...tokens } } : {},
      );
    },
  };
}
