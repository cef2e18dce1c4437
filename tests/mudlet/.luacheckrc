std = "lua51"
max_line_length = 100
globals = { "gmcp", "mudkiln" }
read_globals = {
  "Geyser", "yajl", "send", "sendGMCP", "getBorderRight", "setBorderRight",
  "registerAnonymousEventHandler", "killAnonymousEventHandler",
}
files["**/stubs.lua"] = { allow_defined_top = true, new_read_globals = {}, ignore = { "131" } }
