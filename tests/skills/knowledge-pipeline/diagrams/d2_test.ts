import { reads } from "./support.ts";

reads("d2", {
  "nesting, chains and parents, in any letter case": [
    "shop: The shop {\n  api -> db <- job: uses # why\n  api -> _.bank\n}\nSHOP.DB: 'Orders; all'",
    "The shop = no relationships",
    "api = --> Orders; all: uses; --> bank; in The shop",
    "Orders; all = <-- api: uses; <-- job: uses; in The shop",
    "job = --> Orders; all: uses; in The shop",
    "bank = <-- api",
  ],
  "the rows of a table are its details": [
    "*.shape: sql_table\nusers: { id: int {constraint: primary_key} }\norders: { user: int }\norders.user -> users.id",
    'users = "id" <-- "user" orders; has id: int primary_key',
    'orders = "user" --> "id" users; has user: int',
  ],
  "variables and classes give labels, and are no shapes": [
    "vars: { n: Pay; rows: { fee } }\nclasses: { sync: { label: calls } }\na: ${n} API { ...${rows} }\na -> b: { class: sync }",
    ...["Pay API = --> b: calls", "b = <-- Pay API: calls", "fee = in Pay API"],
  ],
  "a variable may stand for a whole map": [
    "vars: { pair: { x -> y } }\na: ${pair}",
    ...["a = no relationships", "x = --> y; in a", "y = <-- x; in a"],
  ],
  "blocks, comments and continued lines": [
    '"""\nx -> y\n"""\ndoc: |md\n  # Read { me }\n|\nmy-app \\\n  -> "a.b" -- f(x)',
    "Read { me } = no relationships",
    ...["my-app = --> a.b", "a.b = -- f(x); <-- my-app", "f(x) = -- a.b"],
  ],
  "later statements relabel and remove": [
    "a -> b\na -> b\na -> c\n(a -> b)[0]: first\n(a -> b)[1]: null\nc: null",
    ...["a = --> b: first", "b = <-- a: first"],
  ],
  "patterns connect and fill, under their conditions": [
    "w* -> db\nw1; w2: { shape: person }\n*: { &shape: person; hat }",
    ...["w1 = --> db", "w2 = --> db", "db = <-- w1; <-- w2", "hat = in w2"],
  ],
  "the groups of a sequence refer to its actors": [
    "shape: sequence_diagram\na; b\nretry: { a -> b: again }",
    ...["a = --> b: again", "b = <-- a: again", "retry = no relationships"],
  ],
  "layers stand alone, and scenarios build on their board": [
    "a\nlayers: { inside: { x } }\nscenarios.down: { a -> z }",
    ...["a = no relationships", "x = no relationships", "a = --> z", "z = <-- a"],
  ],
});
