-- The Mudlet package: gauges, the map, chat and the recipe book, to the right of the game's text.
--
-- Much of what the game sends was written by players. A console's `echo` shows it as it is; a label
-- and a link's hint take HTML, so there it is escaped; and a link runs a function, never a string.

local PACKAGE = "mudkiln"
local WIDTH, GAUGE_HEIGHT, MAP_HEIGHT = 340, 20, 250 -- in pixels
local OWN_MODULES = '"Mudkiln.Map 1", "Mudkiln.Recipes 1"'
local SHARED_MODULES = '"Char.Vitals 1", "Char.Status 1", "Comm.Channel 1"'
local CHARACTER = "[^\128-\191][\128-\191]*" -- of UTF-8

local GAUGES = {
  { key = "hp", title = "Health", colour = "#a83232" },
  { key = "mp", title = "Mana", colour = "#3557b0" },
  { key = "mv", title = "Moves", colour = "#2f7d3b" },
  { key = "xp", title = "Experience", colour = "#8a6d1a" },
  { key = "enemy", colour = "#7d3590" },
}
local SIGN_COLOURS = { ["@"] = "yellow", ["+"] = "yellow", ["?"] = "magenta", ["*"] = "cyan" }
local CHANNEL_COLOURS = { say = "white", tell = "yellow", group = "green" }

-- Mudlet runs the script again whenever it is saved in the editor.
if mudkiln then
  mudkiln.stop()
end

local panel, map, chat, book
local gauges = {}
local open_recipe -- the id of the one whose page is shown, if any

-- Returns the last message of a name, or an empty table.
local function latest(module, name)
  return gmcp[module] and gmcp[module][name] or {}
end

local function escape(text)
  return (text:gsub("[&<>]", { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" }))
end

local function write(console, colour, text)
  console:fg(colour)
  console:echo(text)
end

local function link(console, colour, text, hint, action)
  console:fg(colour)
  console:echoLink(text, action, "<p>" .. escape(hint) .. "</p>", true)
end

-- In the game's text editor, a command would be taken for a line of the text.
local function sender(command)
  return function()
    if not latest("Char", "Status").writing then
      send(command)
    end
  end
end

local function show_vitals()
  local vitals = latest("Char", "Vitals")
  for _, gauge in ipairs(GAUGES) do
    local now, most = vitals[gauge.key], vitals["max" .. gauge.key]
    if now then
      local text = ("%s %d/%d"):format(gauge.title, now, most)
      gauges[gauge.key]:setValue(now, math.max(most, 1), text)
    end
  end
end

local function show_enemy()
  local status = latest("Char", "Status")
  if (status.enemy or "") == "" then
    gauges.enemy:hide()
  else
    local text = ("%s %d%%"):format(escape(status.enemy), status.enemypct)
    gauges.enemy:setValue(status.enemypct, 100, text)
    gauges.enemy:show()
  end
end

-- Returns a map's rooms by "COLUMN ROW", counted from the player. A room's brackets are part of it.
local function rooms_by_place(plan)
  local across, down = 4, 2
  if plan.tiled then
    across, down = 2, 1
  end
  local rooms = {}
  for _, room in ipairs(plan.rooms or {}) do
    local reach = (plan.tiled or room.name == "") and 0 or 1
    for column = room.x * across - reach, room.x * across + reach do
      rooms[("%d %d"):format(column, room.y * down)] = room
    end
  end
  return rooms
end

local function show_sign(sign, room)
  local colour = SIGN_COLOURS[sign] or (room and "white" or "gray")
  if not room then
    write(map, colour, sign)
  elseif room.x == 0 and room.y == 0 then
    link(map, colour, sign, room.name, sender("look"))
  else
    local name = room.name == "" and "Unexplored" or room.name
    link(map, colour, sign, name, sender(("travel #%.0f"):format(room.num)))
  end
end

local function show_map()
  local plan = latest("Mudkiln", "Map")
  local rooms = rooms_by_place(plan)
  map:clear()
  for y, row in ipairs(plan.rows or {}) do
    local _, width = row:gsub(CHARACTER, "")
    local column = -(width - 1) / 2
    for sign in row:gmatch(CHARACTER) do
      show_sign(sign, rooms[("%d %d"):format(column, y - (#plan.rows + 1) / 2)])
      column = column + 1
    end
    map:echo("\n")
  end
  for _, entry in ipairs(plan.key or {}) do
    write(map, "gray", entry.sign .. " " .. entry.meaning .. "  ")
  end
end

local function show_speech()
  local speech = gmcp.Comm.Channel.Text
  write(chat, CHANNEL_COLOURS[speech.channel] or "cyan", speech.text .. "\n")
end

local function ask_for_recipe(id)
  open_recipe = id
  sendGMCP("Mudkiln.Recipe " .. yajl.to_string({ id = id }))
end

local function show_contents()
  local category
  open_recipe = nil
  book:clear()
  for _, recipe in ipairs(latest("Mudkiln", "Recipes")) do
    if recipe.category ~= category then
      category = recipe.category
      write(book, "yellow", category .. "\n")
    end
    book:echo("  ")
    link(book, "white", recipe.name, recipe.method, function()
      ask_for_recipe(recipe.id)
    end)
    if recipe.lacks == "" then
      book:echo(" ")
      link(book, "green", "[craft]", recipe.command, sender(recipe.command))
    end
    book:echo("\n")
  end
  if not category then
    write(book, "gray", "You know no recipes yet.\n")
  end
end

local function show_page(recipe, details)
  book:clear()
  write(book, "yellow", recipe.name .. "\n")
  local need = recipe.lacks == "" and "" or "You need " .. recipe.lacks .. "."
  local text = table.concat({ recipe.method .. ".", need, details.sources, details.extras }, "\n")
  for line in text:gmatch("[^\n]+") do
    write(book, "white", line .. "\n")
  end
  for _, button in ipairs(details.buttons) do
    link(book, "green", "[" .. button.label .. "]", button.command, sender(button.command))
    book:echo("\n")
  end
  link(book, "cyan", "[back]", "All recipes", show_contents)
end

-- The answer may come after the player has turned back, or the recipe has gone.
local function show_answer()
  local details = latest("Mudkiln", "Recipe")
  for _, recipe in ipairs(latest("Mudkiln", "Recipes")) do
    if recipe.id == open_recipe and recipe.id == details.id then
      show_page(recipe, details)
      return
    end
  end
  if not details.id then
    show_contents()
  end
end

local function show_book()
  if open_recipe then
    ask_for_recipe(open_recipe)
  else
    show_contents()
  end
end

-- A link that outlived its connection would be typed at the next one's login prompt.
local function clear_links()
  open_recipe = nil
  map:clear()
  book:clear()
  gauges.enemy:hide()
end

-- This adds to Mudlet's own list, which it sets afresh just before it says that GMCP is on.
local function ask_for_modules()
  sendGMCP("Core.Supports.Add [" .. SHARED_MODULES .. ", " .. OWN_MODULES .. "]")
end

local function add_console(name, y, height, container)
  return Geyser.MiniConsole:new({
    name = PACKAGE .. "." .. name, x = 0, y = y, width = "100%", height = height,
    color = "#101010", fontSize = 9, autoWrap = true, scrollBar = name ~= "map",
  }, container)
end

local function lay_out()
  panel = Geyser.Container:new({
    name = PACKAGE, x = -WIDTH, y = 0, width = WIDTH, height = "100%",
  })
  for place, gauge in ipairs(GAUGES) do
    gauges[gauge.key] = Geyser.Gauge:new({
      name = PACKAGE .. "." .. gauge.key, x = 0, y = (place - 1) * GAUGE_HEIGHT,
      width = "100%", height = GAUGE_HEIGHT - 2, color = gauge.colour, strict = true,
    }, panel)
    gauges[gauge.key]:setValue(0, 1, gauge.title or "")
  end
  local top = #GAUGES * GAUGE_HEIGHT
  map = add_console("map", top, MAP_HEIGHT - 2, panel)
  local rest = Geyser.Container:new({
    name = PACKAGE .. ".rest", x = 0, y = top + MAP_HEIGHT, width = "100%", height = "-0px",
  }, panel)
  chat = add_console("chat", 0, "39%", rest)
  book = add_console("book", "40%", "60%", rest)
end

local function start()
  -- A profile is saved with its borders, so one of our width is our own, from the last run.
  local border = getBorderRight() == WIDTH and 0 or getBorderRight()
  local handlers = {}
  local function stop()
    for _, handler in ipairs(handlers) do
      killAnonymousEventHandler(handler)
    end
    sendGMCP("Core.Supports.Remove [" .. OWN_MODULES .. "]")
    gmcp.Mudkiln = nil
    panel:hide()
    Geyser:remove(panel)
    setBorderRight(border)
    mudkiln = nil
  end
  local function on(event, action, subject)
    handlers[#handlers + 1] = registerAnonymousEventHandler(event, function(_, argument)
      if not subject or argument == subject then
        action()
      end
    end)
  end

  setBorderRight(WIDTH)
  lay_out()
  mudkiln = { stop = stop }
  on("gmcp.Char.Vitals", show_vitals)
  on("gmcp.Char.Status", show_enemy)
  on("gmcp.Comm.Channel.Text", show_speech)
  on("gmcp.Mudkiln.Map", show_map)
  on("gmcp.Mudkiln.Recipes", show_book)
  on("gmcp.Mudkiln.Recipe", show_answer)
  on("sysProtocolEnabled", ask_for_modules, "GMCP")
  on("sysDisconnectionEvent", clear_links)
  on("sysUninstall", stop, PACKAGE)

  -- Mudlet asks for these two by itself, so they may have come already.
  show_vitals()
  show_enemy()
  ask_for_modules()
end

start()
