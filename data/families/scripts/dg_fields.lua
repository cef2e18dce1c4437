-- The fields of DG Scripts' variables, as in %actor.name%. Many change what they read, if they are
-- given an argument. A field that is unknown is one of the thing's own variables.
local terms = require("diku:terms")
local values = require("diku:dg_values")
local world = require("diku:world")

local number, handle = world.number, world.handle

-- In the order that settles what is short for what.
local COMMANDS = " north east south west up down northwest nw northeast ne southeast se southwest"
  .. " sw at advance aedit alias afk areas assist ask astat attach auction autoexits backstab ban"
  .. " bandage balance bash brief buy bug cast check close clear cls consider commands compact"
  .. " credits date deposit detach diagnose dig display donate drink drop eat echo emote enter"
  .. " equipment exits examine force fill flee follow freeze get give goto gold gossip group grab"
  .. " grats gsay gtell help hide history hit hold holler house inventory identify idea info"
  .. " invis junk kill kick look last leave levels list lock load motd mail map news open order"
  .. " offer put peace pick practice page pour prompt purge quaff quest quit reply rest read"
  .. " recite receive remove rent report rescue restore return sacrifice say score scan sit save"
  .. " sell send set shout show sip sleep sneak socials split stand stat steal switch tell take"
  .. " taste teleport time title toggle track typo unlock unfollow use value version visible wake"
  .. " wear weather who where whirlwind whisper wield withdraw write "
-- What our stat is called, and what is added to in order to change it.
local STATS = {
  str = "str str", int = "int int", wis = "wis wis", dex = "dex dex", con = "con con",
  hitroll = "hitroll hitroll", damroll = "damroll damroll", hitp = "hp hp", mana = "mp mp",
  move = "mv mv", maxhitp = "max_hp health", maxmana = "max_mp spirit", maxmove = "max_mv stamina",
}
-- The numbers that only scripts have a use for, with how they begin.
local KEPT = { cha = 13, stradd = 0, drunk = 0, prac = 0, questpoints = 0, weight = 150, wait = 0 }
local SECTORS = {
  indoors = "Inside", city = "City", field = "Field", forest = "Forest", hills = "Hills",
  mountain = "Mountains", shallows = "Water (Swim)", water = "Water (No Swim)",
}
local ROOM_FLAGS = {
  dark = "dark", death = "death", no_mob = "no_mobiles", peaceful = "safe", no_track = "no_track",
  no_magic = "no_magic", tunnel = "tunnel", private = "private",
}
local ITEM_FLAGS = { invisible = "invisible", magic = "magic", no_drop = "no_drop" }
local TYPES = { clothing = "WORN", stationery = "NOTE", vessel = "LIQ CONTAINER" }
local WEATHERS = { clear = "sunny", rain = "rainy", storm = "lightning" }

local function bit(condition)
  return condition and 1 or 0
end

local function capitals(text)
  return (text:gsub("_", " "):gsub("%a+", function(word)
    return word:sub(1, 1):upper() .. word:sub(2)
  end))
end

-- The things that `holder` has, latest first, without what is worn.
local function things(holder, beings)
  local list = {}
  for _, thing in ipairs(world.list(holder, beings)) do
    if beings or not thing.slot then
      table.insert(list, thing)
    end
  end
  return list
end

local function first(holder, vnum)
  for _, thing in ipairs(things(holder)) do
    if vnum == "" or world.vnum(thing) == number(vnum) then
      return handle(thing)
    end
  end
  return ""
end

local function following(thing)
  local holder = thing.exists and (thing.kind == "item" and thing.holder or world.room_of(thing))
  local list = thing.exists and things(holder, thing.kind ~= "item") or {}
  for place, each in ipairs(list) do
    if each == thing then
      return handle(list[place + 1])
    end
  end
  return ""
end

-- Counts by a number, a keyword or a variable's thing, however deep.
local function count(holder, name)
  local sum = 0
  for _, thing in ipairs(name ~= "" and world.list(holder) or {}) do
    local named = name:match("^%d+$") and world.vnum(thing) == number(name)
      or name == handle(thing) or world.is_called(thing, name)
    sum = sum + bit(named) + count(thing, name)
  end
  return sum
end

local function text_field(text, field, argument)
  if field == "strlen" then
    return #text
  elseif field == "trim" then
    return values.trim(text)
  elseif field == "toupper" then
    return text:sub(1, 1):upper() .. text:sub(2)
  elseif field == "contains" then
    return bit(argument ~= "" and text:lower():find(argument:lower()))
  elseif field == "car" then
    return text:match("^%S*")
  elseif field == "cdr" then
    return text:match("^%S*%s*(.*)")
  elseif field == "charat" then
    return number(argument) > 0 and text:sub(number(argument), number(argument)) or ""
  elseif field == "mudcommand" then
    local at = text ~= "" and COMMANDS:find(" " .. text)
    return at and COMMANDS:match("%a+", at) or ""
  end
end

local function random_field(field)
  local choices = {}
  if field == "dir" then
    choices = world.here().exits
  elseif field == "char" then
    for _, being in ipairs(world.list(world.here(), true)) do
      local mobile = world.me.kind == "mobile" and world.me.exists
      if being ~= world.me and (not mobile or world.me:sees(being)) then
        table.insert(choices, handle(being))
      end
    end
  else
    return number(field) > 0 and math.random(math.min(number(field), 1000000000)) or 0
  end
  return #choices > 0 and choices[math.random(#choices)] or ""
end

local function game_field(name, field, argument)
  if name == "random" then
    return random_field(field)
  elseif name == "global" then
    return world.get(game, field)
  elseif name == "time" then
    local time = { hour = hour, day = day % 35 + 1, month = day // 35 % 17 + 1, year = day // 595 }
    return time[field]
  elseif name == "people" then
    return #world.list(world.room(field), true)
  elseif name == "findobj" then
    return count(world.room(field), argument)
  elseif name == "findmob" then
    local sum = 0
    for _, being in ipairs(world.list(world.room(field), true)) do
      sum = sum + bit(world.vnum(being) == number(argument))
    end
    return sum
  end
  return name == "happyhour" and 0 or nil
end

local function number_field(being, field, argument)
  local change = number(argument)
  if STATS[field] then
    local read, written = world.split(STATS[field])
    local value = being[read]
    local least = #field == 3 and 3 or (field:match("^max") or field:match("roll$")) and 1
    if argument ~= "" and least then
      local most = #field > 3 and math.huge or being.kind == "player" and 18 or 25
      change = math.max(least, math.min(value + change, math.max(most, value))) - value
    end
    world.adjust(being, written, change)
    return value + change
  elseif KEPT[field] then
    local value = number(world.get(being, field) or KEPT[field]) + change
    if change ~= 0 and field ~= "wait" then
      world.set(being, field, value)
    end
    return value
  elseif field:match("^saving_") then
    local value = change - being.saves
    world.adjust(being, "saves", -change)
    return value
  elseif field == "gold" then
    local value = math.max(0, world.money(being) + change)
    world.pay(being, change)
    return value
  elseif field == "exp" then
    if change ~= 0 and being.kind == "player" then
      world.apply(being, change > 0 and "experience" or "drain", math.min(math.abs(change), 1000))
    end
    return being.experience
  elseif field == "align" or field == "level" then
    local stat = field == "align" and "alignment" or "level"
    local value = argument == "" and being[stat] or change
    if argument ~= "" then
      value = field == "align" and math.max(-1000, math.min(value, 1000))
        or math.max(1, math.min(value, terms.last_level))
    end
    world.adjust(being, stat, value - being[stat])
    return field == "level" and argument ~= "" and "" or value
  elseif field == "hunger" or field == "thirst" then -- theirs count down from 24
    local value = argument == "" and 24 - being[field] * 24 // 100 or change
    if argument ~= "" then
      world.adjust(being, field, (value < 0 and 0 or (24 - value) * 100 // 24) - being[field])
    end
    return value
  end
  return field == "armor" and 100 - being.physical_defence or nil
end

-- Returns what a table has under a name, or else under one that it is short for, as in "det inv".
local function look_up(entries, name)
  name = name:lower():gsub("[^%w]+", "_")
  local pattern = "^" .. name:gsub("_", "%%a*_")
  for key, value in pairs(name ~= "" and not entries[name] and entries or {}) do
    if key:match(pattern) then
      return value, key
    end
  end
  return entries[name], entries[name] and name
end

local function learning_field(being, field, argument)
  if field == "affect" then
    local state = look_up(terms.states, argument)
    return bit(state and being:affected(state))
  end
  local name = argument:match("^'(.-)'") or argument:match("^(.-)%s*%d*$")
  local id = world.skill(name) or select(2, look_up(terms.numbers, name))
  if field == "skill" then
    return id and 100 * bit(being:knows(id)) or "unknown skill"
  elseif id and being.kind == "player" and number(argument:match("%d+$") or 0) > 0 then
    world.apply(being, "teach", id)
  end
  return ""
end

local function quest_field(being, field, argument)
  local id = being.kind == "player" and game:resolve("quest", number(argument))
  return bit(field == "questdone" and id and being:quest(id) == "done")
end

local function gear_field(being, argument)
  for place = 0, argument == "*" and 17 or -1 do
    if world.worn(being, place) then
      return 1
    end
  end
  local place = world.place_for_gear(argument)
  return handle(place and world.worn(being, place))
end

local function position_field(being, argument)
  for _, verb in ipairs(not being.foe and { "sleep", "rest", "sit", "stand" } or {}) do
    local start = verb:sub(1, 3)
    if start == argument:lower():sub(1, 3) and start ~= being.position:sub(1, 3) then
      world.perform(being, being.position == "sleeping" and verb ~= "sleep" and "wake" or "")
      world.perform(being, verb)
    end
  end
  return being.foe and "Fighting" or capitals(being.position)
end

local function follower_of(being)
  for _, other in ipairs(world.list(being.room, true)) do
    if other.leader == being then
      return other
    end
  end
end

local function being_field(being, field, argument)
  local pronoun = ({ heshe = 1, himher = 2, hisher = 3 })[field]
  if pronoun then
    return world.pronoun(being, pronoun)
  elseif field == "name" or field == "alias" then
    return field == "name" and being.name or world.keywords(being)
  elseif field == "is_pc" then
    return bit(being.kind == "player")
  elseif field == "sex" then
    return ({ he = "male", she = "female" })[being.pronoun] or "neutral"
  elseif field == "inventory" then
    return first(being == world.me and world.corpse or being, argument)
  elseif field == "varexists" then
    return bit(values.kept(being, argument:lower(), true))
  elseif not being.exists then
    return field == "level" and being.level or nil
  elseif field == "class" then
    return capitals(being.class or "undefined")
  elseif field == "eq" then
    return gear_field(being, argument)
  elseif field == "has_item" then
    return argument ~= "" and bit(count(being, argument) > 0) or ""
  elseif field == "fighting" or field == "master" then
    return handle(field == "master" and being.leader or field == "fighting" and being.foe or nil)
  elseif field == "follower" then
    return handle(follower_of(being))
  elseif field == "next_in_room" then
    return following(being)
  elseif field == "canbeseen" then
    return bit(world.me.kind ~= "mobile" or not world.me.exists or world.me:sees(being))
  elseif field == "pos" then
    return position_field(being, argument)
  elseif field == "affect" or field == "skill" or field == "skillset" then
    return learning_field(being, field, argument)
  elseif field == "quest" or field == "questdone" then
    return quest_field(being, field, argument)
  elseif field == "is_killer" or field == "is_thief" then
    if argument == "on" or argument == "off" then
      world.set(being, field, argument == "on" or nil)
    end
    return bit(world.get(being, field))
  elseif field == "pref" or field == "npcflag" then
    return 0
  end
  field = (field == "qp" or field == "qpnts") and "questpoints" or field
  return number_field(being, field, argument)
end

local function item_field(thing, field, argument)
  local holder = thing.exists and thing.holder or nil
  if field == "type" then
    local kind = thing.types[1] or (thing:field("seats") > 0 and "furniture" or "other")
    return TYPES[kind] or kind:upper()
  elseif field:match("^val[0-3]$") then
    if world.get(thing, field) then
      return world.get(thing, field)
    end
    local library = thing.area and game:resolve("library", thing.area .. ":values")
    local all = library and require(library)[world.vnum(thing)] or "0 0 0 0"
    return (select(number(field:sub(4)) + 1, all:match("(%S+) (%S+) (%S+) (%S+)")))
  elseif field == "name" or field == "shortdesc" then
    return field == "name" and world.keywords(thing) or thing.name
  elseif field == "carried_by" or field == "worn_by" then
    local so = world.is_being(holder) and (thing.slot ~= nil) == (field == "worn_by")
    return so and handle(holder) or ""
  elseif field == "is_inroom" then
    return holder and holder.kind == "room" and handle(holder) or ""
  elseif field == "contents" then
    return first(thing, "")
  elseif field == "count" or field == "has_in" then
    return field == "count" and count(thing, argument) or bit(count(thing, argument) > 0)
  elseif field == "next_in_list" then
    return following(thing)
  elseif field == "cost" then
    local price = tostring(thing:field("price") or 0)
    local large, small = price:match("^(%d+) %a+%D+(%d+)")
    return large and number(large) * 100 + number(small)
      or number(price) * (price:find(terms.coin) and 1 or 100)
  elseif field == "weight" or field == "timer" then
    return field == "weight" and thing.weight or world.get(thing, "timer") or 0
  elseif field == "wearflag" then
    local slot = terms.slots[(world.place_for_gear(argument) or -1) + 1]
    return bit(slot and has(table.concat(thing:field("worn") or {}, " "), (slot:gsub("_2", ""))))
  end
  if field == "extra" then
    return bit((thing:field("flags") or {})[ITEM_FLAGS[argument:lower()] or ""])
  end
  return ({ is_pc = -1, affects = 0, cost_per_day = 0 })[field]
end

local function exit_field(place, name, argument)
  local exit = place:exit(name)
  if not exit then
    return ""
  elseif argument == "vnum" or argument == "room" then
    return exit.to and (argument == "room" and handle(exit.to) or world.vnum(exit.to)) or ""
  elseif argument == "key" then
    return exit.key and exit.key:match("%d+$") or -1
  end
  local states = { open = "DOOR ", closed = "DOOR CLOSED ", locked = "DOOR CLOSED LOCKED " }
  return exit.door and states[exit.state] or "NOBITS "
end

local function room_field(place, field, argument)
  if field == "name" or field == "zonename" then
    return field == "name" and place.name or place.area
  elseif field == "people" then
    return handle(things(place, true)[1])
  elseif field == "contents" then
    return first(place, argument)
  elseif field == "sector" then
    return SECTORS[place.types[1]] or "Inside"
  elseif field == "weather" then
    return WEATHERS[place.weather or ""] or place.weather or ""
  elseif field == "zonenumber" then
    return number(place.area)
  elseif field == "roomflag" then
    local flags = place:field("flags") or {}
    local name = argument:lower()
    return bit(name == "indoors" and not flags.outdoors or flags[ROOM_FLAGS[name] or ""])
  elseif (" north east south west up down northwest northeast southeast southwest "):find(
    " " .. field .. " "
  ) then
    return exit_field(place, field, argument)
  end
end

local function thing_field(thing, field, argument)
  if field == "id" then
    return world.id(thing)
  elseif field == "vnum" then
    return argument == "" and world.vnum(thing) or bit(world.vnum(thing) == number(argument))
  elseif field == "room" and thing.kind ~= "room" then
    return handle(thing.exists and world.room_of(thing) or world.here())
  elseif field == "hasattached" then
    local state = (world.get(thing, "triggers") or {})[argument]
    for key in pairs(state == nil and thing.kind ~= "player" and thing:field("programs") or {}) do
      state = state or key:match(":(%d+)") == argument
    end
    return bit(state)
  end
  local read = thing.kind == "room" and room_field or thing.kind == "item" and item_field
  return (read or being_field)(thing, field, argument) or values.kept(thing, field, true)
end

-- `value` is that of the variable `name`, or nil if there is none.
return function(name, value, field, argument)
  local result
  if value then
    result = text_field(value, field, argument)
    local thing = not result and value ~= "" and (world.by_handle(value) or world.room(value))
    if not result and not thing and value ~= "" then
      thing = world.being(value) or world.item(value) or world.being(value, true)
    end
    result = thing and thing_field(thing, field, argument) or result
  elseif name == "self" then
    result = (world.me.exists or not world.waited) and thing_field(world.me, field, argument)
  else
    result = game_field(name, field, argument)
  end
  return tostring(result or "")
end
