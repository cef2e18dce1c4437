-- The commands and checks of mobile programs, as ROM, Merc and SMAUG have them. Each command takes
-- the words of its line, and fills in their $codes. `run` starts a program, which is a function of
-- this table. Where the servers differ, `rom` says which is followed.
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

-- SMAUG's numbers for positions.
local POSITIONS = { sleeping = 4, resting = 6, sitting = 8, fighting = 9, standing = 12 }
-- The states, or else the flag, that an affect of theirs is, where the names differ.
local AFFECTS = {
  blind = "blindness blind", invisible = "invis invisibility mass_invis invisible",
  flying = "fly flying", floating = "float", infrared = "infravision dark_sight",
  dark_vision = "infravision dark_sight", protect = "protection", charm = "charm_person",
  protect_evil = "protection_evil", protect_good = "protection_good", truesight = "true_sight",
  detect_invis = "detect_invis see_invisible", detect_hidden = "detect_hidden sense_life",
  hide = "hide hidden", sneak = "sneak sneaking", aqua_breath = "aqua_breath breathes_water",
}
-- The types of items, by their numbers and by those of their names that differ.
local TYPES = {
  "light", "scroll", "wand", "wand", "weapon", [8] = "treasure", [9] = "armor", [10] = "potion",
  [11] = "clothing", [13] = "trash", [15] = "container", [17] = "vessel", [18] = "key",
  [19] = "food", [22] = "boat", [25] = "fountain", [26] = "food", staff = "wand", pill = "food",
  drink = "vessel", drinkcon = "vessel", gem = "treasure", jewelry = "treasure",
}
local CHANNELS = { shout = "shouts", chat = "gossips", gossip = "gossips", yell = "yells" }
local MOST_CALLS = 4

local mp = {}
local rom, calls = false, 0
local parties = { me = self, actor = actor, item = item, target = target ~= self and target or nil }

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
    return self.kind == "item" and self or parties.item, letter:match("%l") and 1 or 2
  end
  for _, name in ipairs({ "actor", "me", "random", "target", "foe" }) do
    local place = CODES[name]:find(letter)
    if place then
      return party(name), place
    end
  end
end

local function is_unseen(thing)
  local me = world.me
  return me.kind == "mobile" and me.exists and thing ~= me and world.is_being(thing)
    and thing.exists and thing.room == me.room and not me:sees(thing)
end

-- In a command, and not a message, a party is known by its handle.
local function expand(text, exactly)
  return (text:gsub("(0?%.?)%$(.)", function(mark, letter)
    if letter:lower() == "a" and not rom then
      local thing = coded("o")
      local name = thing and world.keywords(thing) or ""
      return mark .. (name:match("^[aeiouAEIOU]") and "an " or "a ") .. name
    end
    local thing, place = coded(letter)
    if not place then
      return mark .. (letter == "$" and "$" or "")
    elseif not thing or (not exactly and is_unseen(thing)) then
      return mark .. (letter:match("[oOpP]") and "something" or "someone")
    elseif place > 2 then
      return mark .. (world.is_being(thing) and world.pronoun(thing, place - 2) or "it")
    elseif exactly then
      return world.handle(thing)
    elseif place == 2 or thing.kind == "player" or thing.kind == "room" then
      return mark .. thing.name
    end
    local word = split(world.keywords(thing))
    return mark .. (rom and letter:match("[ntrq]") and word:gsub("^%l", string.upper) or word)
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

-- Most commands reach only someone in the room. While changes wait, who that is cannot be told.
local function present(name)
  local being = world.being(name)
  return being and (being.room == world.here() or #world.queue > 0) and being or nil
end

local function everyone(name)
  return name:lower() == "all" and world.list(world.here(), true) or { present(name) }
end

local function is_staff(being)
  return being.kind == "player" and being.level > terms.last_level
end

function mp.echo(text)
  world.echo(world.here(), message(text))
end

function mp.echoat(text)
  local name, rest = subject((text:gsub("^%s*[_*]%a%a%a%a?%s", "")))
  world.send(present(name), message(rest))
end

function mp.echoaround(text)
  local name, rest = subject((text:gsub("^%s*[_*]%a%a%a%a?%s", "")))
  local being = present(name)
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

function mp.dream(text)
  local name, rest = subject(text)
  local being = world.being(name, true)
  world.send(being and being.position == "sleeping" and being or nil, expand(rest))
end

function mp.kill(text)
  local victim, me = present((subject(text))), world.me
  world.change(function()
    return victim and victim.exists and me.kind == "mobile" and me.exists and victim ~= me
      and not me.foe and me:attack(victim)
  end)
end

function mp.assist(text)
  local ally = present((subject(text)))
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
  world.change(function()
    local thing = world.being(name) or world.item(name)
    world.purge((rom or thing ~= world.me or thing.kind == "item") and thing or nil)
  end)
end

-- A room, an item or a mobile that has died stays, and acts as if it had gone.
function mp.go_to(text)
  local place = world.place((subject(text)))
  if world.me.kind == "mobile" and world.me.exists then
    return world.move(world.me, place)
  end
  world.elsewhere = place or world.elsewhere
end

function mp.at(place, order)
  world.at(world.place((subject(place))), order)
end

-- "all" is the room's players in ROM, and its mobiles too in SMAUG, which also has "area".
function mp.transfer(text)
  local name, rest = subject(text)
  local here = world.here()
  local place = rest == "" and here or world.place((subject(rest)))
  local all, zone = name:lower() == "all", name:lower() == "area" and not rom
  local beings = all and (rom and here.players or everyone(name)) or zone and game:players()
  for _, being in ipairs(beings or { world.being(name, true) }) do
    if not (all and being == world.me) and not (zone and being.room.area ~= here.area) then
      world.move(being, place)
    end
  end
end

function mp.scatter(text)
  local name, range = subject(text)
  local low, high = split(range)
  low, high = number(low), number(high)
  for _ = 1, low < high and 200 or 0 do
    local place = world.room(math.random(low, high))
    if place then
      return world.move(present(name), place)
    end
  end
end

function mp.gtransfer(text)
  local name, rest = subject(text)
  local being = present(name)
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

-- Shows the room that one being looks at another, for the `act` programs that watch for it.
function mp.show_look(being, verb, other)
  if other and other ~= being and other.room == being.room then
    being:show(verb:match("^gl") and "$n glance$(s) at $N." or "$n look$(s) at $N.", other)
  end
end

-- Has someone do what a player might type, with the commands that a program here cannot give.
local function perform(being, line)
  local verb, rest = split(line)
  verb = verb:lower()
  if CHANNELS[verb] and rest ~= "" then
    local zone = verb == "yell" and world.here().area
    local words = being.name:gsub("^%l", string.upper) .. " " .. CHANNELS[verb] .. ", '" .. rest
    for _, player in ipairs(game:players()) do
      if player == being then
        world.send(player, "You " .. verb .. ", '" .. rest .. "'")
      elseif not zone or player.room.area == zone then
        world.send(player, words .. "'")
      end
    end
  elseif being.kind == "player" and #verb > 2 and ("sacrifice"):sub(1, #verb) == verb then
    world.change(function()
      local thing = being.exists and world.pick(world.list(being.room), (split(rest)))
      if thing and not (thing:field("flags") or {}).fixed then
        world.send(being, "You give up " .. thing.name .. " to the gods, and get a coin for it.")
        world.purge(thing)
        world.pay(being, 1)
      end
    end)
  else
    world.perform(being, line)
  end
  if being.kind == "player" and (verb == "look" or verb == "glance") then
    world.change(function()
      return being.exists and mp.show_look(being, verb, world.being((split(rest))))
    end)
  end
end

-- A forced mobile can be given the commands of programs, too, so `order` may be a function.
local function compel(being, order)
  world.change(function()
    local me, corpse, elsewhere = world.me, world.corpse, world.elsewhere
    if being ~= me and being.exists and (being.kind == "mobile" or type(order) == "string") then
      local line = type(order) == "string" and expand(order)
      world.me, world.corpse, world.elsewhere = being.kind == "mobile" and being or me, nil, nil
      if line then
        perform(being, line)
      else
        order()
      end
      world.me, world.corpse, world.elsewhere = me, corpse, elsewhere
    end
  end)
end

function mp.force(name, order)
  name = subject(name)
  for _, being in ipairs(everyone(name)) do
    if name:lower() ~= "all" or not is_staff(being) then
      compel(being, order)
    end
  end
end

function mp.gforce(name, order)
  local being = present((subject(name)))
  for _, member in ipairs(being and being.group or {}) do
    mp.force(world.handle(member), order)
  end
end

function mp.vforce(vnum, order)
  local id = game:resolve("mobile", number(vnum))
  for _, mobile in ipairs(id and game:contents(id) or {}) do
    if not mobile.foe then
      compel(mobile, order)
    end
  end
end

function mp.cast(spell, name)
  local victim = present((subject(name)))
  if victim or name == "" then
    world.cast(spell, victim)
  end
end

-- ROM takes less of a heavy blow.
local function softened(amount)
  amount = amount > 35 and (amount - 35) // 2 + 35 or amount
  return amount > 80 and (amount - 80) // 2 + 80 or amount
end

-- SMAUG's has an amount, and can kill. ROM's has a least and a most, and kills if a word follows.
function mp.damage(text)
  local name, rest = subject(text)
  local least, most, deadly = rest:match("^(%d+)%s+(%d+)%s*(%S*)")
  for _, victim in ipairs(everyone(name)) do
    if victim ~= world.me and least and rom then
      local low = math.min(number(least), 1000000)
      local high = math.max(low, math.min(number(most), 1000000))
      local amount = math.min(math.random(low, high), deadly == "" and victim.hp or high)
      world.damage(victim, softened(amount), deadly ~= "")
    elseif victim ~= world.me then
      world.damage(victim, number(rest), true)
    end
  end
end

function mp.restore(text)
  local name, amount = subject(text)
  world.damage(present(name), -number(amount))
end

-- Anyone of an immortal's level is spared, even a mobile. The death costs no experience, so that is
-- set aside meanwhile and no loss is told of.
function mp.slay(text)
  local victim = present((subject(text)))
  world.change(function()
    if victim and victim.exists and victim ~= world.me and victim.level <= terms.last_level then
      local experience = victim.kind == "player" and victim.experience or 0
      victim:adjust("experience", -experience)
      victim:damage(1000000000)
      return experience > 0 and victim:adjust("experience", experience)
    end
  end)
end

function mp.peace(text)
  for _, being in ipairs(everyone(text == "" and "all" or subject(text))) do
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
  for _, thing in ipairs(world.list(present(name))) do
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
  world.set(world.me, "delay", number(text) > 0 and number(text) or nil)
end

-- SMAUG's `mpdelay`, which holds someone up for so many rounds.
function mp.hinder(text)
  local name, rounds = subject(text)
  local being = present(name)
  if being and not is_staff(being) and number(rounds) > 0 and number(rounds) <= 30 then
    world.apply(being, "delay", number(rounds))
  end
end

function mp.cancel()
  world.set(world.me, "delay", nil)
end

-- In quarters of a second.
function mp.sleep(text)
  world.pause(number(text) > 0 and number(text) / 4 or 1)
end

-- The words name the called program's actor and its item.
function mp.call(program, text)
  local name, rest = subject(text)
  local outer = parties
  parties = { me = self, actor = present(name), item = world.item((subject(rest))) }
  calls = calls + 1
  if calls <= MOST_CALLS then
    program(mp)
  end
  parties, calls = outer, calls - 1
end

-- With a number, it sets only whom the mobile would be hidden from.
function mp.invis(text)
  if text == "" and world.me.kind == "mobile" and world.me.exists then
    world.apply(world.me, world.me:affected("diku:unseen") and "cure" or "state", "diku:unseen")
  end
end

function mp.advance(text)
  local being = present((subject(text)))
  local most = math.min(terms.last_level - 1, world.me.kind == "mobile" and world.me.level or 1000)
  if being and being.kind == "player" and being.level <= most then
    world.adjust(being, "level", 1)
  end
end

function mp.practice(text)
  local name, rest = subject(text)
  local being, skill = present(name), world.skill(rest:match("^['\"](.-)['\"]") or split(rest))
  if being and being.kind == "player" and skill and not being:knows(skill) then
    world.apply(being, "teach", skill)
  end
end

function mp.favor(text)
  local name, amount = subject(text)
  local being = present(name)
  if being then
    local base = amount:match("^[-+]") and number(world.get(being, "favor") or 0) or 0
    world.set(being, "favor", math.max(-2500, math.min(base + number(amount), 2500)))
  end
end

-- The two move money between a mobile and its area's economy, which here has no bottom.
function mp.deposit(text)
  if world.me.kind == "mobile" and number(text) <= world.money(world.me) then
    world.pay(world.me, -number(text))
  end
end

function mp.withdraw(text)
  if world.me.kind == "mobile" then
    world.pay(world.me, number(text))
  end
end

-- Returns the variable for a tag, which is its owner's unless it ends with another's vnum.
local function tag_variable(tag, flag)
  local name, vnum = tag:lower():match("^([^:]*):?(%d*)")
  vnum = vnum ~= "" and vnum or world.me.kind == "mobile" and world.vnum(world.me) or 3
  return "tag_" .. vnum .. "_" .. name .. (flag and "_" .. number(flag) or "")
end

-- Tags and flags never expire.
local function mark(text, is_flag, wanted)
  local name, rest = subject((text:gsub("^noexpire%s+", ""):gsub("^timer%s+%d+%s+", "")))
  local tag, value = split(expand(rest))
  local being = present(name)
  if being then
    world.set(being, tag_variable(tag, is_flag and value), wanted and value or nil)
  end
end

function mp.tag(text) mark(text, false, true) end
function mp.rmtag(text) mark(text, false, false) end
function mp.flag(text) mark(text, true, true) end
function mp.rmflag(text) mark(text, true, false) end

function mp.pkset(text)
  local name, answer = subject(text)
  local being = present(name)
  if being then
    world.set(being, "deadly", answer:lower():match("^y") ~= nil or nil)
  end
end

function mp.mset(text)
  local name, rest = subject(text)
  local field, value = split(rest:lower())
  local being = world.being(name, true)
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

function mp.fillin(text)
  local here = world.here()
  for _, way in ipairs(here.exits) do
    if text ~= "" and way:sub(1, #text) == text:lower() and here:exit(way).door then
      return world.change(function() here:door(way, "closed") end)
    end
  end
end

-- The game shows nothing of an unseen mobile's emote. Theirs show it as someone's.
local function emote_unseen(text)
  local me = world.me
  local awake = {}
  local is_missed = false
  for _, player in ipairs(me.exists and not world.elsewhere and me.room.players or {}) do
    if player.position ~= "sleeping" then
      table.insert(awake, player)
      is_missed = is_missed or not player:sees(me)
    end
  end
  for _, player in ipairs(is_missed and awake or {}) do
    world.send(player, (player:sees(me) and me.name or "someone") .. " " .. text)
  end
  return is_missed
end

-- Has the mobile do what a player might type. A room or an item can only speak, and hand over what
-- lies near, as can a mobile that has died.
function mp.act(text)
  local verb, rest = split(text)
  local me = world.me
  local bequeaths = world.corpse and verb == "give" and world.item((subject(rest)))
  local emoted = verb:lower() == "emote" and rest or text:match("^%s*[,:]%s*(.+)")
  if me.kind == "mobile" and not bequeaths then
    if not (emoted and emote_unseen(expand(emoted))) then
      perform(me, expand(text))
    end
  elseif verb == "say" then
    world.speak(expand(rest), function(words) me:say(words) end)
  elseif CHANNELS[verb] then
    perform(me, expand(text))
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
    sum = sum + ((named or world.is_called(thing, name)) and 1 or 0)
  end
  return sum
end

local function those(list, test)
  local found = {}
  for _, thing in ipairs(list) do
    if test(thing) then
      table.insert(found, thing)
    end
  end
  return found
end

local function is_worn(thing)
  return thing.slot ~= nil
end

local function is_loose(thing)
  return thing.slot == nil
end

local function is_mortal(being)
  return being.kind == "player" and not is_staff(being)
end

local function count_type(list, name)
  local wanted = TYPES[tonumber(name) or name:lower()] or name:lower()
  return #those(list, function(thing) return thing.types[1] == wanted end)
end

local function carries_deep(holder, vnum)
  for _, thing in ipairs(world.list(holder)) do
    if is_loose(thing) and world.vnum(thing) == vnum or carries_deep(thing, vnum) then
      return true
    end
  end
  return false
end

-- For "ovnumhere", "otypewear" and the like.
local function item_count(check, name)
  local counter, where = check:sub(2, 5) == "vnum" and count or count_type, check:sub(6)
  local own = world.own_items()
  own = where == "wear" and those(own, is_worn) or where == "inv" and those(own, is_loose) or own
  local lying = (where == "room" or where == "here") and counter(world.list(world.here()), name)
  return (lying or 0) + (where == "room" and 0 or counter(own, name))
end

local function world_count(check, name)
  local is_item = check:match("^obj")
  local id = name:match("^%d+$") and game:resolve(is_item and "item" or "mobile", number(name))
  if not id then
    return (is_item and world.item(name) or not is_item and world.being(name, true)) and 1 or 0
  end
  local zone = check == "mobinarea" and world.here().area
  local sum = #those(game:contents(id), function(it) return not zone or it.room.area == zone end)
  for _, player in ipairs(is_item and game:players() or {}) do
    sum = sum + #player:contents(id)
  end
  return sum
end

-- Counts those in a room, apart from the program's mobile.
local function head_count(check, place)
  local me = world.me
  local others = those(world.list(place, true), function(being)
    return being ~= me and not (rom and is_unseen(being))
  end)
  local mobiles = #those(others, function(being) return being.kind == "mobile" end)
  local mortals = #those(others, is_mortal)
  return ({
    people = #others, players = #others - mobiles, mobs = mobiles, mobcount = mobiles,
    mortcount = mortals, charcount = mobiles + mortals,
    clones = count(others, tostring(world.vnum(me))),
    order = #those(others, function(it) return it.id == me.id and it.number > me.number end),
  })[check]
end

local function is_among(check, list)
  return (" " .. list .. " "):find(" " .. check .. " ") ~= nil
end

-- Returns the value of a check that is not about someone; or nil. ROM's `rand` is back to front.
local function general_value(check, name)
  local here = world.here()
  if check == "rand" then
    return (math.random(100) <= number(name)) ~= rom
  elseif check == "mobhere" or check == "mobinroom" then
    return count(world.list(here, true), name)
  elseif check == "objhere" then
    return name:match("^%d+$") and count(world.list(here), name) or world.item(name) ~= nil
  elseif check:match("^ovnum") or check:match("^otype") then
    return item_count(check, name)
  elseif is_among(check, "mobexists mobinworld mobinarea objexists objinworld") then
    return world_count(check, name)
  elseif is_among(check, "people players mobs clones order mobcount mortcount charcount") then
    return head_count(check, number(name) > 0 and world.room(name) or here)
  elseif check:match("^mortin") then
    local player = name:match("^%a+$") and game:player(name)
    return player and is_mortal(player) and (check == "mortinworld" or player.room == here
      or check == "mortinarea" and player.room.area == here.area) or false
  end
  return (check == "hour" or check == "time") and hour or nil
end

local function is_affected(being, name)
  name = name:lower():gsub("[^%w]+", "_")
  local flags = being.kind == "mobile" and being:field("flags") or {}
  local resists = being.kind == "mobile" and name == "sanctuary" and being:field("resists") or {}
  for _, resistance in ipairs(resists) do
    if not resistance.element and resistance.blows == "all" then
      return true
    end
  end
  for word in (AFFECTS[name] or terms.states[name] or name):gmatch("%S+") do
    if flags[word] or is_among(word, table.concat(being.states, " ")) then
      return true
    end
  end
  return false
end

local function exit_state(being, name)
  for _, way in ipairs(being.room.exits) do
    local exit = being.room:exit(way)
    if name ~= "" and (way:sub(1, #name) == name:lower() or exit.door == name:lower()) then
      return exit.state
    end
  end
end

-- The checks that ask about a word or a number, and take no notice of an operator.
local QUESTIONS = {
  affected = is_affected,
  carries = function(being, name)
    local all = world.list(being)
    return count(name:match("^%d+$") and all or those(all, is_loose), name) > 0
  end,
  carryingvnum = function(being, name) return carries_deep(being, number(name)) end,
  wears = function(being, name) return count(those(world.list(being), is_worn), name) > 0 end,
  wearing = function(being, name)
    return #those(world.list(being), function(thing)
      return thing.slot ~= nil and thing.slot:sub(1, #name) == name:gsub("hold", "held")
    end) > 0
  end,
  has = function(being, name) return count_type(world.list(being), name) > 0 end,
  uses = function(being, name) return count_type(those(world.list(being), is_worn), name) > 0 end,
  ispassage = function(being, name) return exit_state(being, name) ~= nil end,
  isopen = function(being, name) return exit_state(being, name) == "open" end,
  islocked = function(being, name) return exit_state(being, name) == "locked" end,
}

local function is_with(being, other)
  return other ~= nil and other.room == being.room
end

local function being_value(being, check, name)
  local player, flags = being.kind == "player", being.room:field("flags") or {}
  local position = being.foe and "fighting" or being.position
  local checks = {
    ispc = player, isnpc = not player, isgood = being.alignment >= 350,
    isevil = being.alignment <= -350, isneutral = math.abs(being.alignment) < 350,
    isimmort = is_staff(being), isfight = being.foe ~= nil,
    ischarm = not player and being.master ~= nil, isfollow = is_with(being, being.leader),
    isactive = position ~= "sleeping", class = being.class or "", race = being.race or "",
    sex = ({ he = 1, she = 2 })[being.pronoun] or 0, hpcnt = being.hp * 100 // being.max_hp,
    pos = tonumber(name) and POSITIONS[position] or position, money = being:money(),
    ispkill = being:get("deadly") ~= nil, isdelay = being:get("delay") ~= nil,
    clan = being:get("clan") or "", deity = being:get("deity") or "", exists = true,
    council = being:get("council") or "", inarea = being.room.area .. ".are",
    indoors = not flags.outdoors, safe = flags.safe, nomagic = flags.no_magic,
    norecall = flags.no_recall, nosummon = flags.no_summon,
  }
  if check == "isvisible" then
    return not is_unseen(being)
  elseif check == "istarget" then
    return world.get(world.me, "target") == being.number
  elseif check == "hastarget" then
    return is_with(being, game:entity(world.get(being, "target") or 0))
  elseif check == "grpsize" then
    return #those(being.group, function(other) return is_with(being, other) end) - 1
  elseif check == "numfighting" then
    return #those(world.list(being.room, true), function(it) return it.foe == being end) - 1
  elseif check == "ismobinvis" then
    return being:affected("diku:unseen")
  elseif check == "isflying" then
    return is_affected(being, "flying")
  elseif check == "favor" or check == "ishelled" then
    local value = number(world.get(being, check) or 0)
    return (value ~= 0 or check ~= "favor") and value -- no comparison holds of no favour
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
  elseif operator == "&" or operator == "|" then
    value, wanted = number(value), number(wanted)
    return (operator == "&" and value & wanted or value | wanted) ~= 0
  elseif value == wanted then
    return operator == "==" or operator == "<=" or operator == ">="
  end
  return operator == "!=" or operator:sub(1, 1) == (value < wanted and "<" or ">")
end

local function test_tag(check, being, name, operator, wanted)
  local tag, more = name:match(",%s*([^,%s]*)%s*,?%s*(%d*)")
  tag = (tag or "") .. (check == "istagged" and more ~= "" and more and ":" .. more or "")
  local value = world.get(being, tag_variable(tag, check == "isflagged" and (more or "")))
  return value ~= nil and (operator == "" or compare(tonumber(value) or value, operator, wanted))
end

local function test_thing(check, thing, name, operator, wanted)
  local is_being = world.is_being(thing) and thing.exists
  if check == "name" and operator == "" then
    return world.is_called(thing, wanted)
  elseif check == "name" then
    return compare(world.keywords(thing), operator, wanted)
  elseif check == "vnum" or check == "room" then
    local place = thing.exists and thing.room or world.here()
    return compare(math.max(0, world.vnum(check == "vnum" and thing or place)), operator, wanted)
  elseif not is_being then
    local typed = check == "objtype" and thing.kind == "item" and count_type({ thing }, wanted) > 0
    return check == "isvisible" or typed ~= (check == "objtype" and operator == "!=")
  elseif QUESTIONS[check] then
    return QUESTIONS[check](thing, wanted)
  elseif check == "istagged" or check == "isflagged" then
    return test_tag(check, thing, name, operator, wanted)
  end
  local value = being_value(thing, check, wanted) or false
  if type(value) == "string" and operator == "" then -- ROM's names can be cut short
    return wanted ~= "" and value:lower():sub(1, #wanted) == wanted:lower()
  elseif type(value) == "boolean" and (operator == "" or not rom) then
    return value
  end
  return operator ~= "" and compare(value, operator, wanted)
end

-- Whether a check holds, as in ("level", "$n", ">", "10") or ("carries", "$n", "", "3001").
-- In ROM a mobile with no target takes the actor for one. In SMAUG a check about someone who is
-- not there ends the program.
function mp.test(check, name, operator, wanted)
  operator, wanted = operator or "", wanted or ""
  if rom and party("actor") and world.me.exists and not party("foe") then
    world.set(world.me, "target", parties.actor.number)
  end
  local value = general_value(check, name)
  if type(value) == "number" and (operator ~= "" or not rom) then
    return compare(value, operator == "" and "==" or operator, tostring(number(wanted)))
  elseif value ~= nil then
    return value ~= false and value ~= 0
  end
  local thing = name:match("^%$%a") and coded(name:sub(2, 2))
  if not thing and not rom then
    world.settle()
    stop()
  end
  return thing and (thing.exists or thing == world.me)
    and test_thing(check, thing, name, operator, wanted) or false
end

-- Whether a text has one of the words or phrases, with a space or nothing at each end.
local function has_any(text, phrases)
  for _, phrase in ipairs(phrases) do
    if is_among(phrase:lower(), text:lower()) then
      return true
    end
  end
  return false
end

-- SMAUG's gift is all of an item's keywords. ROM's is a vnum, or any of some words.
local function is_gift(wanted)
  for word in wanted:gmatch("%S+") do
    if (rom or tonumber(word)) and count({ item }, word) > 0 then
      return true
    end
  end
  return wanted:lower() == world.keywords(item):lower()
end

local function is_ready(options)
  local me = world.me
  local is_mobile = me.kind == "mobile" and me.exists
  return not (is_mobile and me.master)
    and not (options.idle and (me.foe or me.position == "sleeping"))
    and not (options.greets and world.was_brought(actor))
    and not (options.players and actor.kind ~= "player")
    and not (options.sees and is_unseen(actor))
    and not (options.ungreeted and not me.foe and not is_unseen(actor))
    and not (options.strangers and actor and actor.id == me.id)
    and not (options.chance and math.random() * 100 >= options.chance)
end

-- Whether the program's own conditions hold, beyond those that its trigger has.
local function is_set_off(options)
  local me = world.me
  if not is_ready(options) then
    return false
  elseif options.below then
    return me.hp * 100 // me.max_hp < options.below
  elseif options.least then
    return amount >= options.least
  elseif options.gift then
    return is_gift(options.gift)
  elseif options.called then
    return item.name:lower():find(options.called:lower()) ~= nil
  elseif options.needy then
    parties.actor = those(world.here().players, function(it) return it[options.needy] >= 100 end)[1]
    return parties.actor ~= nil
  elseif options.phrase then
    return text:find(options.phrase) ~= nil
  elseif options.words then
    return has_any(text, options.words)
  elseif options.from then
    return direction == options.from
  elseif options.leaving then
    local exit = room:exit(command)
    return exit and exit.state == "open" and actor.position == "standing" and not actor.foe
  elseif options.named then
    return world.is_called(me, (split(text or ""):gsub("^%d+%.", "")))
  elseif options.delay then
    local left = number(me:get("delay") or 0)
    return left > 0 and not me:set("delay", left > 1 and left - 1 or nil) and left == 1
  end
  return true
end

-- Returns the commands of a `script` program, which waits after each.
local function slowed()
  local slow = {}
  for name, order in pairs(mp) do
    slow[name] = name == "test" and order or function(...)
      order(...)
      world.pause(4)
    end
  end
  return slow
end

-- Returns whether the program ran.
function mp.run(program, options)
  options = options or {}
  rom, world.before = options.rom or false, options.before
  world.corpse = options.death and self.kind == "mobile" and item or nil
  if not is_set_off(options) then
    return options.command and pass()
  elseif options.passes then
    pass()
  elseif options.forbids then
    forbid("")
  end
  program(options.slow and slowed() or mp)
  world.settle()
  return true
end

return mp
