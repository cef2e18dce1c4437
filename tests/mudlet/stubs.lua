-- As much of Mudlet as the package uses, and stricter: what Mudlet would run as Lua, or take for a
-- colour that it lacks, is an error here.
--
-- Each line of input is a chunk of Lua, and is answered with a line of JSON: any error, what has
-- been sent to the game since the last, and what is on the screen.

local COLOURS = { white = 1, gray = 1, yellow = 1, green = 1, cyan = 1, magenta = 1 }

local windows, handlers, sent = {}, {}, {}
local border, last_handler = 0, 0

local function json(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(special)
      return ("\\u%04x"):format(special:byte())
    end) .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts = {}
  if value[1] or not next(value) then
    for place, each in ipairs(value) do
      parts[place] = json(each)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, each in pairs(value) do
    if type(each) ~= "function" then
      parts[#parts + 1] = json(key) .. ":" .. json(each)
    end
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

local function check(value, wanted)
  assert(type(value) == wanted, wanted .. " expected, got " .. type(value))
  return value
end

-- Mudlet's functions.

gmcp = {}
yajl = { to_string = json }

function send(command)
  sent[#sent + 1] = { line = check(command, "string") }
end

function sendGMCP(message)
  sent[#sent + 1] = { gmcp = check(message, "string") }
end

function getBorderRight()
  return border
end

function setBorderRight(size)
  border = check(size, "number")
end

function registerAnonymousEventHandler(event, action)
  last_handler = last_handler + 1
  handlers[last_handler] = { event = check(event, "string"), action = check(action, "function") }
  return last_handler
end

function killAnonymousEventHandler(id)
  handlers[check(id, "number")] = nil
end

-- Geyser. A window outlives its object, and a new object of its name takes it over as it is.

local function class(methods)
  function methods:new(options, container)
    local window = windows[check(options.name, "string")] or { spans = {} }
    window.hidden, window.managed, window.parent = false, true, container and container.name
    windows[options.name] = window
    return setmetatable({ name = options.name, window = window }, { __index = self })
  end
  function methods:hide()
    self.window.hidden = true
  end
  function methods:show()
    self.window.hidden = false
  end
  return methods
end

Geyser = { Container = class({}), Gauge = class({}), MiniConsole = class({}) }

function Geyser.remove(_, object)
  object.window.managed = false
end

function Geyser.Gauge:setValue(now, most, html)
  assert(check(most, "number") > 0, "a gauge divides by its most")
  self.window.share, self.window.html = check(now, "number") / most, check(html, "string")
end

function Geyser.MiniConsole.fg(_, colour)
  assert(COLOURS[colour], "no such colour")
end

function Geyser.MiniConsole:clear()
  self.window.spans = {}
end

function Geyser.MiniConsole:echo(text)
  table.insert(self.window.spans, { text = check(text, "string") })
end

function Geyser.MiniConsole:echoLink(text, action, hint, keeps_format)
  check(keeps_format, "boolean")
  table.insert(self.window.spans, {
    text = check(text, "string"), action = check(action, "function"), hint = check(hint, "string"),
  })
end

-- What the test does.

function raise(event, ...)
  for id = 1, last_handler do
    if handlers[id] and handlers[id].event == event then
      handlers[id].action(event, ...)
    end
  end
end

-- A message raises an event for each module above it, and then its own.
function receive(name, data)
  local parent, event = gmcp, "gmcp"
  for module in name:gmatch("(%w+)%.") do
    parent[module] = parent[module] or {}
    parent = parent[module]
  end
  parent[name:match("%w+$")] = data
  for part in name:gmatch("%w+") do
    event = event .. "." .. part
    raise(event, "gmcp." .. name)
  end
end

function click(name, place)
  windows[name].spans[place].action()
end

local function is_shown(window)
  return not window or (not window.hidden and is_shown(windows[window.parent]))
end

local stock = {}
for name in pairs(_G) do
  stock[name] = true
end

for line in io.lines() do
  local worked, problem = pcall(assert(loadstring(line)))
  local state = { error = not worked and problem, sent = sent, border = border, globals = {} }
  state.windows, state.handlers = windows, {}
  for _, window in pairs(windows) do
    window.shown = is_shown(window)
  end
  for _, handler in pairs(handlers) do
    table.insert(state.handlers, handler.event)
  end
  for name in pairs(_G) do
    state.globals[#state.globals + 1] = not stock[name] and name or nil
  end
  io.write(json(state), "\n")
  io.flush()
  sent = {}
end
