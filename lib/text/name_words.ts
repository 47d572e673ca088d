/** The words by which a name shows what its value is for. */

/** Phrases of lower-case words, with commas between them. `(s)` is an optional plural. */
export interface WordList {
  /** Those that count anywhere in a name. */
  anywhere?: string;
  /** Those that count at its start, before further words. */
  first?: string;
  last?: string;
  /** Those that must be the whole name. */
  whole?: string;
  /** Patterns over a name's words with spaces between them, each with a name that it matches. */
  patterns?: Readonly<Record<string, string>>;
}

/** What people choose or make, so that a product may have a default for it or a limit on it. */
const CHOSEN = "(themes?|emojis?|charts?|translations?|shortcuts?)";

/** Every list. */
export const WORD_LISTS = {
  /** Only speak of drawing. */
  screen: {
    anywhere:
      `style(s), styling, css, sx, class name(s), classname(s), color(s), colour(s), icon(s),
      svg, emoji(s), font(s), animation(s), easing, opacity, z index, gradient(s), breakpoint(s),
      tooltip(s), sidebar, viewport, sf symbol, scrollbar(s), popup features, spinner, toast, modal,
      popover, ansi, navbar, breadcrumb(s), background url, background image, block id(s),
      action id(s), element id(s), box width, box height, line height, row height, btn(s), i 18 n,
      px, rem, lorem, keyframes, keycode(s), key map(s), keymap(s), hotkey(s)`,
    last: "props",
  },
  /** Speak of drawing, but a business may have them for things of its own. */
  screenOrBusiness: {
    anywhere: `palette, theme(s), padding, shadow(s), splash, skeleton, chart, axis, nav, props,
      border, translation(s), shortcut(s)`,
  },
  /** The wording of a rule, which outweighs a word that has two meanings. */
  rule: {
    anywhere:
      `limit(s), threshold(s), attempts, retries, retention, allowance, years, months, weeks,
      hours`,
    patterns: { "per \\w+": "MAX_PROPS_PER_BET" },
  },
  /** Outweigh any word of drawing. */
  business: {
    anywhere: `price(s), fee(s), cost(s), bytes, days, quota, credit(s), profit, permission classes,
      authentication classes, throttle classes`,
    patterns: {
      "per (user|account|team|org|organization|workspace|project|plan|customer)": "ICONS_PER_TEAM",
      "(max|min) .*(length|count|file size)": "MAX_FONT_NAME_LENGTH",
    },
  },
  choice: {
    first: "enable",
    patterns: {
      [`^(default|max|min|allowed|supported|available) (\\w+ )?${CHOSEN}$`]: "DEFAULT_THEME",
      [`${CHOSEN} (limit|enabled)$`]: "CUSTOM_EMOJIS_ENABLED",
      "^max (\\w+ )?(colou?rs|icons|fonts)$": "MAX_BRAND_COLORS",
    },
  },
  layout: {
    anywhere: `width(s), height(s), offset(s), margin(s), gap(s), radius, spacing, scale, zoom,
      aspect, inset, stroke, swatch, hover, scroll, scrolling, drag, swipe, fade, slide, spring,
      transition, blink, dot size, cell size, tile size, handle size, grid size`,
    whole: "x, y",
  },
  /** Things whose size or margin is a rule, even on a screen. */
  measured: {
    anywhere: "upload, image, avatar, photo, thumb, thumbnail, tax, shipping, delivery, discount",
  },
  widget: {
    anywhere: `dialog, drawer, dropdown, context menu, button(s), tab(s), panel(s), layout(s),
      lightbox, placement, align, alignment, view mode(s), display mode(s)`,
  },
  default: {
    anywhere:
      `default(s), fallback, enable, enabled, disable, disabled, allow, allowed, feature(s)`,
  },
  blankState: { first: "init, initial, empty, blank, noop" },
  queryPart: { first: "select, where", last: "select, selection, include, where, order by" },
  sample: { anywhere: "mock(s), stub, dummy, fake" },
  machinery: {
    anywhere:
      `serial version uid, logger(s), logging, log tag, log prefix, log format, log field(s),
      log key(s), test id, testid, ctx key(s), context key(s), query key(s), cache key(s),
      initial state, initial value(s), urlconf, wsgi application, asgi application, auto field,
      staticfiles, django apps, local apps, third party apps, swagger, spectacular, open api,
      openapi, suite name, histogram buckets`,
    last: "test ids, block ids, element ids, action ids",
    whole: `log, tag, installed apps, middleware, templates, revision, urlpatterns, metadata, meta,
      module, app module, display name, testing config, relation, runtime, dynamic, matcher,
      template name, format module path`,
    patterns: {
      "^err fmt": "errFmtNotFound",
      "(jvm|gradle) (args|opts|options|flags)": "DEFAULT_JVM_OPTS",
    },
  },
  wording: {
    last: `message(s), msg, label(s), title(s), subtitle, description(s), desc, summary,
      placeholder(s), text(s), help, hint(s), usage, caption(s), heading(s), banner, template, tmpl,
      tpl, html, sql, query, script, prompt, doc(s), example(s), subject, body, display name(s),
      language name(s), verbose name`,
    patterns: { "friendly .* names?$": "FRIENDLY_FIELD_NAMES" },
  },
  kindOfWording: { first: "desc, description, subject, msg, label, title, help" },
  lookupKey: {
    first: `env, key, header, attr, param, col, column, field, prop, property, pk, view(s), err,
      suffix, flag, cmd, tpl name, tmpl name, template name`,
    last: `key(s), attr, attribute, param, parameter, env var, column, field, property, separator,
      delimiter, view, selector, selector string`,
    patterns: {
      "^(cookie|session|storage|metadata) (key|value) .*": "COOKIE_KEY_LOCALE",
      "^(tracer|span|metric) (event|attr|tag) .*": "SPAN_ATTR_USER",
      ".* (query param|claim key|cmd flag) .*": "authQueryParamToken",
      "(attr|key|span|metric|meter|tracer) name$": "CHECKOUT_SPAN_NAME",
      "(env|field|column|table|entity|job|function|class|bean) names?$": "ORDERS_TABLE_NAME",
      "(param|attribute|property|package) names?$": "SORT_PARAM_NAME",
    },
  },
  amount: {
    anywhere: `max, maximum, min, minimum, limit(s), timeout(s), ttl, expiry, expire(s), expiration,
      lifetime, window, interval(s), delay(s), duration(s), period, retry, retries, attempts,
      threshold(s), quota(s), rate(s), fee(s), price(s), pricing, cost(s), amount(s), tax, vat,
      discount(s), percent, percentage, ratio, size, length, count, age, day(s), hour(s), minute(s),
      second(s), secs, ms, millis, capacity, cap, budget, credit(s), seat(s), rounds, sla`,
  },
  settings: {
    last: `config(s), configuration, conf, cfg, setting(s), defaults, properties, limits, policy,
      policies, rules, constants, consts, env, environment, features, flags`,
  },
  format: {
    anywhere:
      `email, e mail, phone, password, username, slug, zip, postal, postcode, iban, vat, ssn,
      card, sku, coupon, valid, allowed`,
  },
  example: { first: "example, sample" },
  category: { anywhere: "type(s), status, state(s), kind(s), unit(s)" },
  selectors: { last: "selectors" },
  variable: { patterns: { ".* (env|envvar|env key|env variable)$": "TOKEN_ENV" } },
} as const satisfies Record<string, WordList>;
