-- The commands and checks of mobile programs, as ROM, Merc and SMAUG have them. Each command takes
-- the words of its line, and fills in their $codes. `run` starts a program, which is a function of
-- this table.
local terms = require("diku:terms")
local world = require("diku:world")

local split, number = world.split, world.number
local DIRECTIONS = {
  [0] = "north", "east", "south", "west", "up", "down", "northeast", "northwest", "southeast",
  "southwest",
}
-- The codes for each party: its name, its whole name, and its three pronouns.
local CODES = { me = "iIjkl", actor = "nNems", target = "tTEMS", random = "rRJKL", foe = "qQXYZ" }
local STATS = {
  str = "str", int = "int", wis = "wis", dex = "dex", con = "con", level = "level", hp = "max_hp",
  align = "alignment", hitroll = "hitroll", damroll = "damroll", hps = "hp", mana = "mp",
}

local mp = {}
local parties = { me = self, actor = actor, target = target ~= self and target or nil }

local function party(name)
  if name == "random" and parties.random == nil then
    local players = world.here().players
    parties.random = #players > 0 and players[math.random(#players)]
  elseif name == "foe" then
    return game:entity(world.get(world.me, "target") or 0)
  end
  local being = parties[name]
  return being and (being.exists or not world.waited) and being or nil
end

-- Returns the being or the item that a code's letter stands for, and which of its codes that is.
local function coded(letter)
  if letter:match("[oOpP]") then
    return self.kind == "item" and self or item, letter:match("%l") and 1 or 2
  end
  for _, name in ipairs({ "actor", "me", "random", "target", "foe" }) do
    local place = CODES[name]:find(letter)
    if place then
      return party(name), place
    end
  end
end

-- In a command, and not a message, a party is known by its handle.
local function expand(text, exactly)
  return (text:gsub("(0?%.?)%$(.)", function(mark, letter)
    local thing, place = coded(letter)
    if not place then
      return mark .. (letter == "$" and "$" or "")
    elseif not thing then
      return mark .. (letter:match("[oOpP]") and "something" or "someone")
    elseif place > 2 then
      return mark .. (world.is_being(thing) and world.pronoun(thing, place - 2) or "it")
    elseif exactly then
      return world.handle(thing)
    end
    local brief = place == 1 and thing.kind ~= "player" and thing.kind ~= "room"
    return mark .. (brief and split(world.keywords(thing)) or thing.name)
  end))
end

-- Returns the first word of a line, as a name for something, and the rest as it is written.
local function subject(text)
  local name, rest = split(text)
  return expand(name, true), rest
end

-- SMAUG's messages may begin with a colour, such as "_gre".
local function message(text)
  return expand((text:gsub("^%s*[_*]%a%a%a%a?%s", "")))
end

local function everyone(name, anywhere)
  local all = name:lower() == "all" and world.list(world.here(), true)
  return all or { world.being(name, anywhere) }
end

function mp.stop()
  world.settle()
  stop()
end

function mp.echo(text)
  world.echo(world.here(), message(text))
end

function mp.echoat(text)
  local name, rest = subject((text:gsub("^%s*[_*]%a%a%a%a?%s", "")))
  world.send(world.being(name), message(rest))
end

function mp.echoaround(text)
  local name, rest = subject((text:gsub("^%s*[_*]%a%a%a%a?%s", "")))
  local being = world.being(name)
  world.echo(being and being.room, message(rest), being)
end

function mp.asound(text)
  world.echo_nearby(message(text))
end

function mp.zecho(text)
  local zone = world.here().area
  world.echo_where(function(where) return where.area == zone end, message(text))
end

function mp.gecho(text)
  world.echo_where(function() return true end, message(text))
end

function mp.kill(text)
  local victim, me = world.being((subject(text))), world.me
  world.change(function()
    return victim and victim.exists and me.kind == "mobile" and me.exists and victim ~= me
      and not me.foe and me:attack(victim)
  end)
end

function mp.assist(text)
  local ally = world.being((subject(text)))
  mp.kill(world.handle(ally and ally.foe))
end

function mp.junk(text)
  world.junk((subject(text)))
end

function mp.mload(text)
  world.load("mobile", number(text), world.here())
end

-- A room or an item has no hands, so what it loads lies on the floor, as does ROM's with "R".
function mp.oload(text)
  local holder = world.corpse or world.me.kind == "mobile" and world.me
  local option = text:lower():match("^%s*%d+%s+%d+%s+(%a)")
  world.load("item", number(text), world.here(), function(made)
    if holder and holder.exists and option ~= "r" and not (made:field("flags") or {}).fixed then
      return made:move(holder) and option == "w" and world.perform(holder, "wear " .. made.name)
    end
  end)
end

function mp.purge(text)
  local name = subject(text)
  if name == "" then
    return world.purge_room()
  end
  world.change(function() world.purge(world.being(name) or world.item(name)) end)
end

function mp.go_to(text)
  if world.me.kind == "mobile" then
    return world.move(world.me, world.place((subject(text))))
  end
  world.elsewhere = world.place((subject(text))) or world.elsewhere
end

function mp.at(place, order)
  world.at(world.place((subject(place))), order)
end

function mp.transfer(text)
  local name, rest = subject(text)
  local place = rest == "" and world.here() or world.place((subject(rest)))
  for _, being in ipairs(name:lower() == "all" and world.here().players or everyone(name, true)) do
    world.move(being, place)
  end
end

function mp.gtransfer(text)
  local name, rest = subject(text)
  local being = world.being(name)
  local from = being and being.room
  for _, member in ipairs(being and being.group or {}) do
    if member.room == from then
      mp.transfer(world.handle(member) .. " " .. rest)
    end
  end
end

function mp.otransfer(text)
  local name, rest = subject(text)
  world.move(world.item(name), world.place((subject(rest))))
end

-- A forced mobile can be given the commands of programs, too, so `order` may be a function.
function mp.force(name, order)
  world.change(function()
    for _, being in ipairs(everyone((subject(name)))) do
      local me, corpse = world.me, world.corpse
      if being ~= me and being.exists and (being.kind == "mobile" or type(order) == "string") then
        world.me, world.corpse = being.kind == "mobile" and being or me, nil
        if type(order) == "string" then
          world.perform(being, expand(order))
        else
          order()
        end
        world.me, world.corpse = me, corpse
      end
    end
  end)
end

function mp.gforce(name, order)
  local being = world.being((subject(name)))
  for _, member in ipairs(being and being.group or {}) do
    mp.force(world.handle(member), order)
  end
end

function mp.vforce(vnum, order)
  local id = game:resolve("mobile", number(vnum))
  for _, mobile in ipairs(id and game:contents(id) or {}) do
    mp.force(world.handle(mobile), order)
  end
end

function mp.cast(spell, name)
  local victim = world.being((subject(name)))
  if victim or name == "" then
    world.cast(spell, victim)
  end
end

-- SMAUG's has an amount, and can kill. ROM's has a least and a most, and kills if a word follows.
function mp.damage(text)
  local name, rest = subject(text)
  local least, most, deadly = rest:match("^(%d+)%s+(%d+)%s*(%S*)")
  for _, victim in ipairs(everyone(name)) do
    if victim ~= world.me and least then
      local low = math.min(number(least), 1000000)
      local high = math.max(low, math.min(number(most), 1000000))
      world.damage(victim, math.random(low, high), deadly ~= "")
    elseif victim ~= world.me then
      world.damage(victim, number(rest), true)
    end
  end
end

function mp.restore(text)
  local name, amount = subject(text)
  world.damage(world.being(name), -number(amount))
end

function mp.slay(text)
  local victim = world.being((subject(text)))
  world.damage(victim ~= world.me and victim or nil, 1000000000, true)
end

function mp.peace()
  for _, being in ipairs(world.list(world.here(), true)) do
    if being.foe then
      world.apply(being, "calm", true)
    end
  end
end

function mp.flee()
  world.perform(world.me, "flee")
end

function mp.remove(text)
  local name, vnum = subject(text)
  for _, thing in ipairs(world.list(world.being(name))) do
    if vnum:lower() == "all" or world.vnum(thing) == number(vnum) then
      world.purge(thing)
    end
  end
end

function mp.remember(text)
  local being = world.being(subject(text), true)
  world.set(world.me, "target", being and being.number)
end

function mp.forget()
  world.set(world.me, "target", nil)
end

function mp.hunt(text)
  local prey = world.being(subject(text), true)
  world.set(world.me, "hunting", prey and prey.number)
end

-- In pulses of four seconds, after which the mobile's `delay` program runs.
function mp.delay(text)
  world.set(world.me, "delay", number(text))
end

function mp.cancel()
  world.set(world.me, "delay", nil)
end

function mp.sleep(text)
  world.pause(number(text) / 4)
end

function mp.call(program)
  program(mp)
end

function mp.invis(text)
  if world.me.kind == "mobile" and world.me.exists then
    local hide = number(text) > 0 or not world.me:affected("diku:unseen")
    world.apply(world.me, hide and "state" or "cure", "diku:unseen")
  end
end

function mp.advance(text)
  local being = world.being((subject(text)))
  if being and being.kind == "player" and being.level < terms.last_level then
    world.adjust(being, "level", 1)
  end
end

function mp.pkset(text)
  local name, answer = subject(text)
  local being = world.being(name)
  if being then
    world.set(being, "deadly", answer:lower():match("^y") ~= nil or nil)
  end
end

function mp.mset(text)
  local name, rest = subject(text)
  local field, value = split(rest:lower())
  local being = world.being(name)
  if being and (field == "full" or field == "thirst") then -- theirs count down from 48
    local stat = field == "full" and "hunger" or "thirst"
    world.adjust(being, stat, math.max(0, 100 - number(value) * 100 // 48) - being[stat])
  elseif being and field == "gold" then
    world.pay(being, number(value) - world.money(being))
  elseif being and STATS[field] then
    local stat = field == "hp" and "health" or STATS[field]
    world.adjust(being, stat, number(value) - being[STATS[field]])
  end
end

function mp.openpassage(text)
  local from, to, way = text:match("(%d+)%s+(%d+)%s+(%d+)")
  from, to, way = world.room(from or ""), world.room(to or ""), DIRECTIONS[number(way or -1)]
  if from and to and way and not from:exit(way) then
    world.change(function() from:link(way, to) end)
  end
end

function mp.closepassage(text)
  local from, way = text:match("(%d+)%s+(%d+)")
  from, way = world.room(from or ""), DIRECTIONS[number(way or -1)]
  if from and way then
    world.change(function() from:restore(way) end)
  end
end

-- Has the mobile do what a player might type. A room or an item can only speak.
function mp.act(text)
  local verb, rest = split(text)
  local me = world.me
  if me.kind == "mobile" then
    world.perform(me, expand(text))
  elseif verb == "say" then
    world.speak(expand(rest), function(words) me:say(words) end)
  elseif verb == "emote" or verb == "," then
    world.echo(world.here(), me.name .. " " .. expand(rest))
  elseif verb == "give" or verb == "put" then
    local what, whom = subject(rest)
    world.change(function()
      local to = world.being((subject(whom))) or verb == "put" and world.item((subject(whom)))
      world.move(world.item(what), to and (to.kind ~= "item" or to:is("container")) and to or nil)
    end)
  end
end

local function count(list, name)
  local sum = 0
  for _, thing in ipairs(list) do
    local named = name:match("^%d+$") and world.vnum(thing) == number(name)
    sum = sum + ((name == "" or named or world.is_called(thing, name)) and 1 or 0)
  end
  return sum
end

-- Returns the value of a check that is not about someone; or nil.
local function general_value(check, name)
  local here = world.here()
  if check == "rand" then
    return math.random(100) <= number(name)
  elseif check == "mobhere" or check == "mobinroom" then
    return count(world.list(here, true), name)
  elseif check == "objhere" or check == "ovnumroom" then
    return count(world.list(here), name)
  elseif check == "ovnumhere" or check == "ovnumcarry" or check == "ovnuminv" then
    local lying = check == "ovnumhere" and count(world.list(here), name) or 0
    return count(world.own_items(), name) + lying
  elseif check == "mobexists" or check == "mobinworld" or check == "objexists" then
    local id = game:resolve(check == "objexists" and "item" or "mobile", number(name))
    return id and #game:contents(id) or world.being(name, true) and 1 or 0
  elseif check == "people" or check == "players" or check == "mobs" then
    local others = #world.list(here, true) - (world.me.kind == "mobile" and 1 or 0)
    return ({ people = others, players = #here.players, mobs = others - #here.players })[check]
  elseif check == "clones" then
    return count(world.list(here, true), tostring(world.vnum(world.me))) - 1
  end
  return (check == "hour" or check == "time") and hour or nil
end

local function gear_value(being, check, name)
  local list = {}
  for _, thing in ipairs(world.list(being)) do
    if check == "carries" or thing.slot then
      table.insert(list, thing)
    end
  end
  return count(list, name) > 0
end

local function being_value(being, check, name)
  local state = terms.states[name:lower():gsub("[^%w]+", "_")]
  local player = being.kind == "player"
  local checks = {
    ispc = player, isnpc = not player, isgood = being.alignment >= 350,
    isevil = being.alignment <= -350, isneutral = math.abs(being.alignment) < 350,
    isimmort = player and being.level > terms.last_level, isfight = being.foe ~= nil,
    ischarm = not player and being.master ~= nil, isfollow = being.leader ~= nil,
    isactive = being.position ~= "sleeping", class = being.class or "", race = being.race or "",
    sex = ({ he = 1, she = 2 })[being.pronoun] or 0, pos = being.position,
    hpcnt = being.hp * 100 // being.max_hp, money = being:money(), grpsize = #being.group - 1,
    ispkill = being:get("deadly") ~= nil, isdelay = being:get("delay") ~= nil,
    hastarget = being:get("target") ~= nil, clan = being:get("clan") or "",
  }
  if check == "affected" then
    return state ~= nil and being:affected(state)
  elseif check == "carries" or check == "wears" then
    return gear_value(being, check, name)
  elseif check == "isvisible" then
    return not world.is_being(world.me) or not world.me.exists or world.me:sees(being)
  elseif check == "istarget" then
    return world.get(world.me, "target") == being.number
  elseif check == "ismobinvis" then
    return being:affected("diku:unseen")
  elseif check == "favor" or check == "ishelled" then
    return number(being:get(check) or 0)
  end
  return STATS[check] and being[STATS[check]] or checks[check]
end

local function compare(value, operator, wanted)
  if type(value) ~= "string" and wanted:match("^[-+]?%d+$") then
    value, wanted = value == true and 1 or value or 0, number(wanted)
  else
    value, wanted = tostring(value):lower():gsub("[-_]", " "), wanted:lower():gsub("[-_]", " ")
  end
  if operator == "/" or operator == "!/" then
    return (tostring(value):find(tostring(wanted)) ~= nil) == (operator == "/")
  elseif value == wanted then
    return operator == "==" or operator == "<=" or operator == ">="
  end
  return operator == "!=" or operator:sub(1, 1) == (value < wanted and "<" or ">")
end

-- Whether a check holds, as in ("level", "$n", ">", "10") or ("carries", "$n", "", "3001").
function mp.test(check, name, operator, wanted)
  operator, wanted = operator or "", expand(wanted or "")
  local value = general_value(check, name)
  local thing = value == nil and name:match("^%$%a") and coded(name:sub(2, 2))
  if value == nil and not (thing and (thing.exists or thing == world.me)) then
    return false
  elseif check == "name" then
    value = operator ~= "" and world.keywords(thing) or world.is_called(thing, wanted)
  elseif check == "vnum" or check == "room" then
    value = world.vnum(check == "vnum" and thing or thing.exists and thing.room or world.here())
  elseif thing then
    value = world.is_being(thing) and thing.exists and being_value(thing, check, wanted)
  end
  if check == "affected" or check == "carries" or check == "wears" then
    return (value or false) == (operator ~= "!=")
  elseif operator == "" then
    return type(value) == "string" and compare(value, "==", wanted) or value == true
      or type(value) == "number" and value > 0
  end
  return compare(value or false, operator, wanted)
end

-- Whether the program's own conditions hold, beyond those that its trigger has.
local function is_set_off(options)
  local me = world.me
  if me.kind == "mobile" and me.exists and me.master then
    return false
  elseif options.idle and (me.foe or me.position == "sleeping") then
    return false
  elseif options.greets and world.was_brought(actor) then
    return false
  elseif options.players and actor.kind ~= "player" then
    return false
  elseif options.below then
    return me.hp * 100 // me.max_hp < options.below
  elseif options.gift then
    return count({ item }, options.gift) > 0 or options.gift:lower() == world.keywords(item)
  elseif options.from then
    return direction == options.from
  elseif options.named then
    return world.is_called(me, (split(text or "")))
  elseif options.delay then
    local left = number(me:get("delay") or 0)
    return left > 0 and not me:set("delay", left > 1 and left - 1 or nil) and left == 1
  end
  return true
end

function mp.run(program, options)
  options = options or {}
  world.before = options.before
  world.corpse = options.death and self.kind == "mobile" and item or nil
  if not is_set_off(options) then
    return options.command and pass()
  elseif options.passes then
    pass()
  elseif options.forbids then
    forbid("")
  end
  program(mp)
  world.settle()
end

return mp
