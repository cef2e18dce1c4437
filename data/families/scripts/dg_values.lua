-- The variables and expressions of DG Scripts. Every value is a text.
local world = require("diku:world")

-- The first of these that is outside any brackets or quotes divides an expression.
local OPERATORS = { "||", "&&", "==", "!=", "<=", ">=", "<", ">", "/=", "-", "+", "/", "*", "!" }
local COMMANDS = " send echo echoaround zoneecho asound recho door force load purge teleport damage"
  .. " at transform move log "
local OVERFLOW = 1 << 31

local values = { locals = {}, context = 0 }

function values.trim(text)
  return text:match("^%s*(.*%S)") or ""
end

function values.holds(value)
  return value:match("^%s*[^0%s]") ~= nil
end

-- The void's variables, which all scripts read as %global.NAME%, are the game's.
function values.keeper(thing)
  return thing.kind == "room" and world.vnum(thing) == 0 and game or thing
end

local function read(keeper, key)
  local value = #key <= 64 and world.get(keeper, key) or nil
  return value and tostring(value)
end

-- A variable that is set in a context is kept as "name@context", unless there is one without.
function values.key(keeper, name)
  local key = name .. "@" .. values.context
  return (values.context == 0 or read(keeper, name) and not read(keeper, key)) and name or key
end

-- Returns a variable, and its key. As a field, one of `any` context will do.
function values.kept(thing, name, any)
  local keeper = values.keeper(thing)
  local key = values.key(keeper, name)
  local value = read(keeper, key)
  for _, each in ipairs(not value and any and thing.exists and keeper:variables() or {}) do
    if each:sub(1, #name + 1) == name .. "@" then
      key, value = each, read(keeper, each)
    end
  end
  return value, key
end

function values.get(name)
  return values.locals[name] or (values.kept(world.me, name))
end

local function bare(name)
  if name == "self" then
    return world.handle(world.me)
  elseif name == "global" then
    return tostring(world.ROOMS)
  end
  return COMMANDS:find(" " .. name .. " ") and world.me.kind:sub(1, 1):gsub("i", "o"):gsub("r", "w")
    .. name .. " " or ""
end

-- tbaMUD never empties what it has read between brackets. So each field in a line is given the
-- arguments of those before it, too, and then its own.
local function add_argument(argument, bracketed)
  local more = bracketed:gsub("[()]", "")
  if #argument.text >= argument.length and more ~= "" then
    argument.text = argument.text:sub(1, argument.length) .. more
  end
  argument.length = argument.length + #more
end

-- Returns what "name.field(argument)%" stands for, and where the text goes on. What is in the
-- middle of a chain of fields is taken as an expression.
local function reference(text, start, argument)
  local name, at = text:match("^([^%%.]*)()", start)
  name = name:lower()
  local value = values.get(name)
  if text:sub(at, at) ~= "." then
    return value or bare(name), at + 1
  end
  while text:sub(at, at) == "." do
    local field
    field, at = text:match("^%.([^%%.(]*)()", at)
    local bracketed = text:match("^%b()", at) or text:match("^%(.*", at) or ""
    at = at + #bracketed
    add_argument(argument, bracketed)
    local is_last = text:sub(at, at) ~= "."
    argument.text = is_last and values.expand(argument.text) or argument.text
    if name then
      value = require("diku:dg_fields")(name, value, field:lower(), argument.text)
      name, value = value ~= "" and "" or nil, is_last and value or values.evaluate(value)
    end
  end
  return value, (text:find("%", at) or #text) + 1
end

function values.expand(text)
  local mark = text:find("%")
  if not mark then
    return text
  end
  local parts, at, argument = {}, 1, { text = "", length = 0 }
  while mark do
    local value, after = "%", mark + 2
    if text:sub(mark + 1, mark + 1) ~= "%" then
      value, after = reference(text, mark + 1, argument)
    end
    table.insert(parts, text:sub(at, mark - 1) .. value)
    at, mark = after, text:find("%", after)
  end
  return (table.concat(parts) .. text:sub(at)):sub(1, 2000)
end

-- Returns how far apart the first letters are in which two texts differ.
local function difference(left, right)
  local at = 1
  while left ~= right and left:byte(at) == right:byte(at) do
    at = at + 1
  end
  return left == right and 0 or (left:byte(at) or 0) - (right:byte(at) or 0)
end

-- Two numbers compare as numbers, and anything else as texts, in any letter case. As tbaMUD has it
-- for texts, ">=" means "<=", and "!=" gives their difference.
local function compare(left, operator, right)
  if left:match("^[-+]?%d+$") and right:match("^[-+]?%d+$") then
    left, right = world.number(left), world.number(right)
  elseif operator == "!=" then
    return difference(left:lower(), right:lower())
  else
    left, right = left:lower(), right:lower()
    operator = operator == ">=" and "<=" or operator
  end
  if left == right then
    return operator == "==" or operator == "<=" or operator == ">="
  end
  return operator == "!=" or operator:sub(1, 1) == (left < right and "<" or ">")
end

local function calculate(left, operator, right)
  if operator == "/" then
    return right == 0 and 0 or (left - math.fmod(left, right)) // right
  end
  return operator == "+" and left + right or operator == "-" and left - right or left * right
end

function values.operate(left, operator, right)
  left, right = values.trim(left), values.trim(right)
  local result
  if operator == "||" then
    result = values.holds(left) or values.holds(right)
  elseif operator == "&&" then
    result = values.holds(left) and values.holds(right)
  elseif operator == "/=" then
    result = right ~= "" and left:lower():find(right:lower()) ~= nil
  elseif operator == "!" then
    result = right == "" or right:match("^[-+]?0+$") ~= nil
  elseif ("+-*/"):find(operator) then
    result = calculate(world.number(left), operator, world.number(right))
    result = (result + OVERFLOW) % (2 * OVERFLOW) - OVERFLOW
  else
    result = compare(left, operator, right)
  end
  return tostring(result == true and 1 or result or 0)
end

local function blanks(text)
  return (" "):rep(#text)
end

function values.evaluate(text)
  text = text:match("^%s*(.*)")
  local outside = text
  if text:match('[("]') then
    outside = text:gsub('"[^"]*"?', blanks):gsub("%b()", blanks):gsub("%(.*", blanks)
  end
  for _, operator in ipairs(outside:match("[-|&=!<>/+*]") and OPERATORS or {}) do
    local at = outside:find(operator)
    if at then
      local left = values.evaluate(text:sub(1, at - 1))
      return values.operate(left, operator, values.evaluate(text:sub(at + #operator)))
    end
  end
  if text:sub(1, 1) == "(" then
    return values.evaluate((text:match("^%b()") or text):sub(2, -2))
  end
  return values.expand(text)
end

return values
