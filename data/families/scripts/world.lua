-- What the scripts of Diku's descendants do to the world, by virtual numbers and keywords.
--
-- A script that can forbid an act runs as a before_ program, which may change nothing. So its
-- changes are queued until its answer is known, and are made just after the act. Once it has
-- `decided`, it waits for its first change instead, and so reads the world as it has left it.
local terms = require("diku:terms")

local MOST_ACTS, MOST_OUTPUT = 60, 6000 -- between pauses, well within a run's limits
local COST_OF_A_SEARCH = 40 -- through the whole game, in lines
local VERBS = {
  [","] = "emote",
  [":"] = "emote",
  ["'"] = "say",
  quaff = "drink",
  recite = "read",
  grab = "hold",
  hit = "kill",
  murder = "kill",
  holler = "yell",
  shout = "yell",
  op = "open",
  un = "unlock",
}
local SPEECH = " say emote yell gossip "
local DISPOSALS = { junk = true, sac = true, sacrifice = true }

local world = { me = self, queue = {}, written = {}, shown = {}, acts = 0, output = 0, lines = 0 }
local last_room = room

function world.number(text)
  return math.tointeger(tonumber(tostring(text):match("^%s*([-+]?%d%d?%d?%d?%d?%d?%d?%d?%d?%d*)")))
    or 0
end

-- Returns a line's first word, and the rest.
function world.split(line)
  return line:match("^%s*(%S*)%s*(.*)")
end

function world.is_being(thing)
  return thing ~= nil and (thing.kind == "player" or thing.kind == "mobile")
end

function world.vnum(thing)
  return thing.id and math.tointeger(tonumber(thing.id:match(":(%d+)"))) or -1
end

function world.room(vnum)
  local id = tostring(vnum):match("^%d+$") and game:resolve("room", world.number(vnum))
  return id and game:room(id)
end

-- The room where the script is acting.
function world.here()
  if world.me and world.me.exists then
    last_room = world.me.room
  end
  return world.elsewhere or last_room
end

-- Returns what a room, a being or a container has: its beings, or else its items.
function world.list(holder, beings)
  local found = {}
  for _, thing in ipairs(holder and holder.exists and holder:contents() or {}) do
    if (thing.kind ~= "item") == (beings or false) then
      table.insert(found, thing)
    end
  end
  if beings and world.before and world.arriving and holder == room then
    table.insert(found, 1, world.arriving)
  end
  return found
end

function world.keywords(thing)
  local words = thing.kind ~= "player" and thing:field("keywords") or {}
  return #words > 0 and table.concat(words, " ") or thing.name
end

function world.is_called(thing, word)
  return word ~= "" and (" " .. world.keywords(thing)):lower():find(" " .. word:lower()) ~= nil
end

-- Returns the one of a list that "guard" or "2.guard" means.
function world.pick(list, name)
  local place, word = name:match("^(%d+)%.(.*)")
  place, word = math.max(world.number(place or 1), 1), word or name
  for _, thing in ipairs(list) do
    if world.is_called(thing, word) then
      place = place - 1
      if place == 0 then
        return thing
      end
    end
  end
end

-- A variable holds a thing as "}" and its number; or a room, as "}" and this plus its vnum.
world.ROOMS = 1000000000000

function world.id(thing)
  return thing.kind == "room" and world.ROOMS + world.vnum(thing) or thing.number
end

function world.handle(thing)
  return thing and "}" .. world.id(thing) or ""
end

function world.by_id(id)
  if id >= world.ROOMS then
    return world.room(id - world.ROOMS)
  end
  for _, party in ipairs({ world.me, world.corpse }) do
    if not world.waited and party.kind ~= "room" and party.number == id then
      return party -- which may have just died
    end
  end
  return game:entity(id)
end

function world.by_handle(name)
  return name:sub(1, 1) == "}" and world.by_id(world.number(name:sub(2))) or nil
end

function world.being(name, anywhere)
  local found = world.by_handle(name)
  if name == "" or name:sub(1, 1) == "}" then
    return world.is_being(found) and found.exists and found or nil
  elseif name == "self" or name == "me" then
    return world.is_being(world.me) and world.me.exists and world.me or nil
  end
  found = world.pick(world.list(world.here(), true), name)
  if not found and anywhere and #name < 100 then
    world.lines = world.lines + COST_OF_A_SEARCH
    found = game:named((name:gsub("^%d+%.", "")))
  end
  return world.is_being(found) and found or nil
end

-- What a mobile has, or had when it died.
function world.own_items()
  return world.list(world.corpse or world.me)
end

function world.item(name)
  local found = world.by_handle(name)
  if name == "" or name:sub(1, 1) == "}" then
    return found and found.kind == "item" and found.exists and found or nil
  elseif (name == "self" or name == "me") and world.me.kind == "item" then
    return world.me.exists and world.me or nil
  end
  local holder = world.me.kind == "item" and world.me.exists and world.me.holder or nil
  return world.pick(world.own_items(), name)
    or world.pick(world.list(holder), name)
    or world.pick(world.list(world.here()), name)
end

-- Whoever is `arriving` is still on the threshold, but to the script is inside.
function world.room_of(thing)
  return world.before and thing == world.arriving and room or thing.room
end

-- Returns the room of that number, or where whoever is named is.
function world.place(name)
  local thing = world.room(name) or world.by_handle(name) or world.being(name, true)
  thing = thing or world.item(name)
  return thing and thing.exists and world.room_of(thing) or nil
end

-- Returns what a being has at one of the 18 places for gear, counted from 0.
function world.worn(being, place)
  return terms.slots[place + 1] and being:worn(terms.slots[place + 1])
end

-- Returns the number of a place for gear, from its name or its number.
function world.place_for_gear(name)
  local names = "light rfinger lfinger neck1 neck2 body head legs feet hands arms shield about"
    .. " waist rwrist lwrist wield hold "
  local at = name ~= "" and (" " .. names):find(" " .. name:lower():gsub("held", "hold") .. " ")
  return at and select(2, names:sub(1, at - 1):gsub(" ", "")) or math.tointeger(tonumber(name))
end

-- Gives the script's answer, if that is still to come, and makes the changes that have waited.
function world.settle()
  if world.answer then
    world.answer()
    world.answer = nil
  end
  local queue, elsewhere = world.queue, world.elsewhere
  world.queue, world.before = {}, world.before and #queue == 0
  if #queue > 0 then
    wait(0)
    world.waited = true
    for _, change in ipairs(queue) do
      world.elsewhere = change.elsewhere
      world.change(change.make)
    end
    world.elsewhere, world.written = elsewhere, {}
  end
end

-- As in their servers, a script ends with its owner.
function world.pause(seconds)
  world.settle()
  wait(math.max(0, math.min(seconds, 31536000)))
  world.before, world.waited, world.shown = false, true, {}
  world.acts, world.output, world.lines = 0, 0, 0
  if not world.me.exists then
    stop()
  end
end

function world.change(make)
  if world.before and world.decided and world.me.exists then
    world.pause(0)
  elseif world.before then
    table.insert(world.queue, { make = make, elsewhere = world.elsewhere })
    return
  end
  world.acts = world.acts + 1
  if world.acts > MOST_ACTS and world.me.exists then
    world.pause(0)
  end
  make()
end

-- Speech needs no waiting, unless a change has come before it.
function world.speak(text, say)
  text = text:gsub("\1", "%%")
  world.output = world.output + #text + 100
  if world.output > MOST_OUTPUT and world.me.exists then
    world.pause(0)
  end
  if #world.queue > 0 then
    world.change(function()
      say(text)
    end)
  else
    say(text)
  end
end

function world.get(keeper, name)
  local written = world.written[keeper == game and "game" or keeper]
  if written and written[name] ~= nil then
    return written[name] or nil
  end
  if keeper == game or keeper.exists or not world.waited then
    return keeper:get(name)
  end
end

function world.set(keeper, name, value)
  if #name > 64 or name == "" then
    return
  elseif world.before then
    local key = keeper == game and "game" or keeper
    world.written[key] = world.written[key] or {}
    world.written[key][name] = value or false
  end
  world.change(function()
    if keeper == game or keeper.exists then
      keeper:set(name, type(value) == "string" and value:sub(1, 1000) or value)
    end
  end)
end

function world.send(reader, text)
  if reader and reader.kind == "player" then
    world.speak(text, function(words)
      reader:send(words)
    end)
  end
end

function world.readers(place)
  local players = place.players
  if world.before and place == room then
    players[#players + 1] = world.arriving
  end
  return players
end

function world.echo(place, text, but, nor)
  if place and text ~= "" then
    but, nor = but and but.exists and but or nil, nor and nor.exists and nor or nil
    world.speak(text, function(words)
      place:echo(words, but, nor)
      for _, player in ipairs(world.readers(place)) do
        local missed = player.room ~= place or player.position == "sleeping"
        if missed and player ~= but and player ~= nor then
          player:send(words)
        end
      end
    end)
  end
end

function world.echo_nearby(text, echo)
  local here = world.here()
  for _, name in ipairs(here.exits) do
    local to = here:exit(name).to
    if to and to ~= here and #to.players > 0 then
      (echo or world.echo)(to, text)
    end
  end
end

-- Tells each player for whose room `hears` is true.
function world.echo_where(hears, text)
  for _, player in ipairs(game:players()) do
    if hears(player.room) then
      world.send(player, text)
    end
  end
end

-- Makes an "item" or a "mobile", and gives it to `receive`.
function world.load(kind, vnum, place, receive)
  local id = game:resolve(kind, vnum)
  if id and place then
    world.change(function()
      local made = place:spawn(kind, id)
      if made and receive then
        receive(made)
      end
    end)
  end
end

local function destroy(thing)
  if thing.exists and not (thing.kind == "item" and thing.owner and not thing.id:match(":")) then
    for _, inside in ipairs(thing.kind == "item" and world.list(thing) or {}) do
      destroy(inside)
    end
    world.acts = world.acts + 1
    thing:destroy()
  end
end

-- Players, their pets and their corpses are never purged.
function world.purge(thing)
  if thing and thing.kind ~= "player" and not (thing.kind == "mobile" and thing.master) then
    world.change(function()
      destroy(thing)
    end)
  end
end

function world.purge_room()
  for _, thing in ipairs(world.here():contents()) do
    if thing ~= world.me then
      world.purge(thing)
    end
  end
end

-- Destroys what a mobile has: one thing, "all", or "all.sword".
function world.junk(name)
  world.change(function()
    local word = name:match("^all%.(.*)")
    for _, thing in ipairs(world.own_items()) do
      if name == "all" or (word and world.is_called(thing, word)) then
        world.purge(thing)
      end
    end
    if name ~= "all" and not word then
      world.purge(world.by_handle(name) or world.pick(world.own_items(), name))
    end
  end)
end

function world.move(thing, to)
  if thing and to then
    world.change(function()
      if thing.exists and thing.holder ~= to and thing:move(to) then
        world.shown[thing] = true
        return thing.kind == "player" and thing:set("moved_by_script", now)
      end
    end)
  end
end

-- In their servers, nobody greets a player whom a script has brought.
function world.was_brought(being)
  return not direction and being:get("moved_by_script") == now
end

-- Less than none heals. Unless it is `deadly`, the last hit point is left.
function world.damage(victim, amount, deadly)
  if victim then
    world.change(function()
      if victim.exists and amount < 0 then
        victim:adjust("hp", -amount)
      elseif victim.exists then
        victim:damage(deadly and amount or math.min(amount, victim.hp - 1))
      end
    end)
  end
end

function world.adjust(being, stat, change)
  if change ~= 0 then
    world.change(function()
      return being.exists and being:adjust(stat, change)
    end)
  end
end

function world.apply(being, effect, value)
  world.change(function()
    return being.exists and being:apply(effect, value)
  end)
end

function world.money(being)
  return being.exists and being:money() or 0
end

-- Gives so many of the least coin; or takes them, as far as there are any.
function world.pay(being, amount)
  amount = math.min(amount, 1000000000)
  if amount > 0 then
    world.apply(being, "money", amount .. " " .. terms.coin)
  elseif amount < 0 then
    world.change(function()
      local taken = math.min(-amount, world.money(being))
      return taken > 0 and being:pay(taken .. " " .. terms.coin)
    end)
  end
end

-- Returns the id of the skill that has a name, or of the nearest to it; or nil.
function world.skill(name)
  name = name:lower():gsub("[^%w]+", "_")
  return terms.skills[name] or (#name < 60 and game:resolve("skill", name)) or nil
end

function world.cast(name, target, level)
  local id = world.skill(name)
  world.change(function()
    local me = world.me
    if not id or (target and not target.exists) then
      return
    elseif me.exists and me.kind == "mobile" and (not target or target.room == me.room) then
      me:cast(id, target, level or terms.potency(me.level))
    elseif target then
      target.room:cast(id, target, level or terms.potency(25))
    end
  end)
end

-- A mobile that has died still hands over what is in its corpse.
local function perform_dead(verb, rest)
  local what, whom = world.split(rest)
  local to = verb == "drop" and world.here() or verb == "give" and world.being(whom)
  for _, thing in ipairs(to and world.own_items() or {}) do
    if what == "all" or world.is_called(thing, (what:gsub("^all%.", ""))) then
      thing:move(to)
      if not what:match("^all") then
        return
      end
    end
  end
end

local function perform(being, verb, rest)
  if not being.exists then
    return being == world.me and perform_dead(verb, rest)
  elseif being == world.me and DISPOSALS[verb] then
    return world.purge(world.item((world.split(rest))))
  elseif rest == "" and ("look"):sub(1, #verb) == verb and world.shown[being] then
    return -- being moved has shown them the room
  end
  rest = rest:gsub("}%d+", function(name)
    return tostring(world.by_handle(name) or "nobody")
  end)
  if not SPEECH:find(" " .. verb .. " ") then
    rest = rest:gsub("^(%d+) coins?", "%1 " .. terms.coin)
    rest = rest:gsub("^0%.(%a)", "%1"):gsub(" 0%.(%a)", " %1")
  end
  local home = being == world.me and world.elsewhere and being.room
  if home then
    being:move(world.elsewhere)
  end
  being:perform((verb .. " " .. rest):sub(1, 1000))
  if home and being.exists and being.room == world.elsewhere then
    being:move(home)
  end
end

-- Has someone do what a player might type.
function world.perform(being, line)
  local verb, rest = line:match("^%s*([,:'])%s*(.*)")
  if not verb then
    verb, rest = world.split(line)
  end
  verb = VERBS[verb:lower()] or verb:lower()
  if not being or verb == "" then
    return
  elseif being == world.me and (world.before or not being.exists) and verb == "say" then
    world.speak(rest, function(words)
      being:say(words)
    end)
  elseif being == world.me and (world.before or not being.exists) and verb == "emote" then
    world.speak(rest, function(words)
      being:show("$n $t", nil, nil, words)
    end)
  else
    world.change(function()
      perform(being, verb, (rest:gsub("\1", "%%")))
    end)
  end
end

-- Does something as if the script's owner were in another room.
function world.at(place, act)
  if place then
    local outer = world.elsewhere
    world.elsewhere = place
    act()
    world.elsewhere = outer
  end
end

-- Returns a being's pronoun: 1 for "he", 2 for "him" and 3 for "his".
function world.pronoun(being, form)
  local forms = {
    he = { "he", "him", "his" },
    she = { "she", "her", "her" },
    it = { "it", "it", "its" },
  }
  return (forms[being.pronoun] or { "they", "them", "their" })[form]
end

-- A mobile steps towards whoever it is hunting, if they are near, or sets on them.
function world.hunt()
  local me = world.me
  local prey = me:get("hunting") and game:entity(me:get("hunting"))
  if not prey or me.foe then
    return
  elseif prey.room == me.room then
    me:set("hunting", nil)
    return me:attack(prey)
  end
  local rooms, first_step = { me.room }, { [me.room] = "" }
  for place = 1, 200 do
    local from = rooms[place]
    for _, name in ipairs(from and from.exits or {}) do
      local exit = from:exit(name)
      if exit.to and exit.state == "open" and not first_step[exit.to] then
        first_step[exit.to] = place == 1 and name or first_step[from]
        table.insert(rooms, exit.to)
      end
    end
    if first_step[prey.room] then
      return me:perform(first_step[prey.room])
    end
  end
end

return world
