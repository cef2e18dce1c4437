std = "lua54"
max_line_length = 100
read_globals = {
  "self", "actor", "target", "item", "room", "text", "direction", "word", "amount", "hour", "day",
  "now", "command",
  "game", "forbid", "pass", "stop", "has", "wait",
}
-- A library's own `text` or `amount` may hide the event's.
ignore = { "4[123]1" }
