-- The commands of DG Scripts. Each takes the words of its line, as one text or several, and fills
-- in their %variables% first. `run` starts a trigger, which is a function of this table.
local terms = require("diku:terms")
local values = require("diku:dg_values")
local world = require("diku:world")

local number = world.number
local HOUR, PULSE = 75, 0.1 -- in seconds
local MOST_LINES = 120
local DIRECTIONS = " north east south west up down northwest northeast southeast southwest "

local FILLERS = " in from with the on at to "
local FORMS = { ["&"] = 1, ["*"] = 2, ["^"] = 3 }
local LAST_GASP = 10 -- how far below no hit points one is still alive

local dg = {}
local run = { result = 1, loops = 0, exits = {} }

-- A long stretch of work pauses, so as to stay within a run's steps.
local function count_work()
  world.lines = world.lines + 1
  if world.lines > MOST_LINES and world.me.exists then
    world.pause(0)
  end
end

local function line(...)
  count_work()
  return values.expand(table.concat({ ... }, " "))
end

-- Returns a line's first word that is not a filler, and the rest.
local function split(text)
  local first, rest = world.split(text)
  while first ~= "" and FILLERS:find(" " .. first:lower() .. " ") do
    first, rest = world.split(rest)
  end
  return first, rest
end

-- Returns a line's first two words, and the rest.
local function split_twice(text)
  local first, rest = split(text)
  return first, split(rest)
end

function dg.halt()
  world.settle()
  stop()
end

-- Whether an expression holds; or how two compare.
function dg.test(left, operator, right)
  count_work()
  left = values.evaluate(left)
  return values.holds(operator and values.operate(left, operator, values.evaluate(right)) or left)
end

-- Returns a test for cases, which is true from the first that matches. Given none, it is true.
function dg.switch(expression)
  local value, matched = values.evaluate(expression), false
  return function(...)
    for _, label in ipairs(matched and {} or { ... }) do
      matched = matched or values.operate(value, "==", label) == "1"
    end
    matched = matched or select("#", ...) == 0
    return matched
  end
end

-- Begins a turn of a loop, if its condition holds. As in tbaMUD, a trigger pauses at each 30th time
-- that it goes back, and stops at the 100th.
function dg.turn(holds)
  local repeats = holds and run.looped
  run.looped, run.loops = false, run.loops + (repeats and 1 or 0)
  if repeats and run.loops % 30 == 0 then
    world.pause(PULSE)
  elseif repeats and run.loops >= 100 then
    dg.halt()
  end
  return holds
end

function dg.again()
  run.looped = true
end

function dg.result(...)
  run.result = number(line(...))
  world.decided = run.result == 0 and not run.relents
end

-- An act cannot go on once the script has taken away its item or its actor.
local function spoil_act()
  run.spoilt = world.before
end

function dg.nop(...)
  line(...)
end

dg.log = dg.nop

local function is_attached()
  local attached = world.me:get("triggers") or {}
  if attached[run.vnum] == nil then
    return attached.all == nil and not run.dormant
  end
  return attached[run.vnum]
end

-- A trigger ends if it is detached meanwhile.
function dg.wait(...)
  local text = line(...):lower()
  local hours, minutes = text:match("^%s*until%s+(%d+):(%d+)")
  local time = number(text:match("^%s*until%s+(%d+)") or -1)
  if time >= 0 then
    local when = hours and number(hours) + number(minutes) / 60 or time // 100 + time % 100 / 60
    local left = (when - hour - now % terms.hour / terms.hour) % 24
    world.pause((left > 0 and left or 24) * terms.hour)
  elseif text:match("%S") then
    world.pause(number(text) * (({ s = 1, t = HOUR })[text:match("^%s*%d+%s*(%a)")] or PULSE))
  end
  if world.me == self and not is_attached() then
    stop()
  end
end

function dg.set(...)
  local name, value = split(line(...))
  values.locals[name:lower()] = value
end

function dg.eval(...)
  local name, expression = split(line(...))
  values.locals[name:lower()] = values.evaluate(expression)
end

function dg.unset(...)
  local name = values.trim(line(...)):lower()
  local value, key = values.kept(world.me, name, true)
  if value then
    world.set(values.keeper(world.me), key, nil)
  else
    values.locals[name] = nil
  end
end

function dg.global(...)
  local name = values.trim(line(...)):lower()
  if values.locals[name] and world.me.exists then
    local keeper = values.keeper(world.me)
    world.set(keeper, values.key(keeper, name), values.locals[name])
    values.locals[name] = nil
  end
end

function dg.context(...)
  values.context = number(line(...))
end

-- Returns a variable's name, its key, and who is to keep it. Players' variables have no context,
-- and what has no trigger keeps none.
local function remote_place(text)
  local name, id = split_twice(text)
  local thing = number(id) == world.ROOMS and game or number(id) > 0 and world.by_id(number(id))
  name = name:lower()
  if thing == game or (thing and thing.kind == "player") then
    return name, name, thing
  elseif thing and thing.exists and next(thing:field("programs") or {}) then
    return name, values.key(thing, name), thing
  end
end

function dg.remote(...)
  local name, key, keeper = remote_place(line(...))
  if keeper and values.get(name) then
    world.set(keeper, key, values.get(name))
  end
end

function dg.rdelete(...)
  local _, key, keeper = remote_place(line(...))
  if keeper then
    world.set(keeper, key, nil)
  end
end

function dg.extract(...)
  local name, rest = world.split(line(...))
  local place, text = world.split(rest)
  for _ = 1, math.min(number(place), 500) do
    values.locals[name:lower()], text = world.split(text)
  end
end

function dg.letter(...)
  local name, rest = world.split(line(...))
  local place, text = world.split(rest)
  if number(place) >= 1 and number(place) <= #text then
    values.locals[name:lower()] = text:sub(number(place), number(place))
  end
end

function dg.makeuid(...)
  local name, kind, rest = split_twice(line(...))
  local thing = kind:match("^m") and world.being(rest) or kind:match("^o") and world.item(rest)
  thing = thing or kind:match("^r") and world.here()
  values.locals[name:lower()] = number(kind) ~= 0 and "}" .. number(kind)
    or thing and world.handle(thing) or values.locals[name:lower()]
end

-- A thing's variable `triggers` says which have been attached or detached since it was made.
local function set_attached(text, attached)
  local vnum, id = split(text)
  local thing = world.by_id(number(values.evaluate(id)))
  if thing then
    local triggers = vnum == "all" and {} or world.get(thing, "triggers") or {}
    triggers[vnum] = attached
    world.set(thing, "triggers", triggers)
  end
end

function dg.attach(...)
  set_attached(line(...), true)
end

function dg.detach(...)
  set_attached(line(...), false)
end

local function mention(mark, name, reader)
  if mark == "`" then
    local thing = world.pick(world.list(reader.room), name)
    return thing and thing.name or "something"
  end
  local being = world.by_handle(name) or world.pick(world.list(world.room_of(reader), true), name)
  local seen = world.is_being(being) and being.exists and reader:sees(being)
  local owns = mark == "|" or mark == "^"
  if being == reader then
    return owns and "your" or "you"
  elseif FORMS[mark] then
    return seen and world.pronoun(being, FORMS[mark]) or owns and "its" or "it"
  end
  return (seen and being.name or "someone") .. (owns and "'s" or "")
end

-- In a message, "~bo" is a name, and "|bo", "&bo", "*bo" and "^bo" are "Bo's", "he", "him", "his";
-- or to Bo, "you" and "your". "`pot" is an item, and a backslash keeps what follows as it is.
local function tell(reader, text)
  if not reader or reader.kind ~= "player" or text == "" then
    return
  end
  local parts, at = {}, 1
  while at <= #text do
    local plain, mark, after = text:match("^([^~|&*^`\\]*)(.?)()", at)
    local word = text:match(mark == "\\" and "^.?" or "^}?[%w#-]*", after)
    local kept = mark == "" or mark == "\\"
    table.insert(parts, plain .. (kept and word or mention(mark, word, reader)))
    at, world.lines = after + #word, world.lines + (kept and 0 or 1)
  end
  world.send(reader, table.concat(parts))
end

local function tell_room(place, text, but)
  if not text:match("[~|&*^`\\]") then
    return world.echo(place, text, but)
  end
  for _, reader in ipairs(place and world.readers(place) or {}) do
    tell(reader ~= but and reader, text)
  end
end

-- What a room itself echoes has no names in it, and sleepers miss it.
local function echo(place, text)
  if world.me.kind ~= "room" then
    return tell_room(place, text)
  end
  for _, reader in ipairs(text ~= "" and world.readers(place) or {}) do
    world.send(reader.position ~= "sleeping" and reader, text)
  end
end

local function named(name)
  return world.being(name, world.me.kind ~= "mobile")
end

function dg.send(...)
  local name, text = split(line(...))
  tell(named(name), text)
end

function dg.echo(...)
  echo(world.here(), line(...):match("^%s*(.*)"))
end

function dg.echoaround(...)
  local name, text = split(line(...))
  local being = named(name)
  tell_room(being and world.room_of(being), text, being)
end

function dg.asound(...)
  world.echo_nearby(line(...):match("^%s*(.*)"), echo)
end

function dg.zoneecho(...)
  local vnum, text = split(line(...))
  local place = world.room(vnum)
  local zone = place and place.area or tostring(number(vnum) // 100)
  world.echo_where(function(where) return where.area == zone end, text)
end

function dg.recho(...)
  local from, to, text = split_twice(line(...))
  world.echo_where(function(where)
    return world.vnum(where) >= number(from) and world.vnum(where) <= number(to)
  end, text)
end

-- With no target, a mobile's own item goes to the mobile, or its corpse.
local function deliver(made, name, position)
  local me = world.corpse or world.me
  local holder = world.being(name) or world.item(name)
  if name == "" and (world.corpse or me.kind == "mobile") and me.exists then
    holder = not (made:field("flags") or {}).fixed and me or nil
  elseif holder and holder.kind == "item" and not holder:is("container") then
    holder = nil
  end
  local slot = world.is_being(holder) and terms.slots[(world.place_for_gear(position) or -1) + 1]
  return holder and (slot and made:move(holder, slot) or made:move(holder))
end

function dg.load(...)
  local kind, vnum, rest = split_twice(line(...))
  local name, position = split(rest)
  local mobile = kind ~= "" and ("mob"):find(kind:lower()) == 1
  if not vnum:match("^%d+$") or not (mobile or ("obj"):find(kind:lower()) == 1) then
    return
  end
  local place = mobile and name ~= "" and world.room(name) or world.here()
  world.load(mobile and "mobile" or "item", number(vnum), place, function(made)
    values.locals.lastloaded = world.handle(made)
    return mobile or deliver(made, name, position)
  end)
end

function dg.purge(...)
  local name = split(line(...))
  local thing = world.being(name) or world.item(name)
  if thing and thing == item then
    spoil_act()
  end
  if name == "" then
    world.purge_room()
  elseif thing == world.me then
    world.purge(thing)
    dg.halt()
  elseif thing or not world.before then
    world.purge(thing)
  else -- it may be what the script is yet to load
    world.change(function() world.purge(world.being(name) or world.item(name)) end)
  end
end

-- A mobile that goes elsewhere as it dies leaves its corpse there.
function dg.go_to(...)
  local place = world.place((split(line(...))))
  world.move(world.corpse or world.me, place)
  world.elsewhere = world.corpse and place or world.elsewhere
end

function dg.teleport(...)
  local name, to = split_twice(line(...))
  local place = world.place(to)
  if world.corpse and name == world.handle(world.me) then
    return dg.go_to(to)
  end
  local all = name:lower() == "all" and world.list(world.here(), true)
  for _, being in ipairs(all or { world.being(name, true) }) do
    if being == actor and place and place ~= being.room then
      spoil_act()
    end
    world.move(being, place)
  end
end

function dg.move(...)
  local name, to = split_twice(line(...))
  if to == "" then
    return world.me.kind == "item" and world.move(world.me, world.room(name))
  end
  for _, thing in ipairs(name == "all" and world.list(world.here()) or { world.item(name) }) do
    world.move(thing, world.room(to))
  end
end

-- Has someone do what a player might type. Before tbaMUD, a mobile could so be given the commands
-- of scripts, too.
local function order(being, text)
  if not run.older or being.kind ~= "mobile" or not text:match("^m%a%a%a") then
    return world.perform(being, text)
  end
  local me, corpse, elsewhere = world.me, world.corpse, world.elsewhere
  world.me, world.corpse, world.elsewhere = being, nil, nil
  dg.line((text:gsub("%%", "%%%%")))
  world.me, world.corpse, world.elsewhere = me, corpse, elsewhere
end

-- A mobile's "all" are the players of a lower level. To a `wear` trigger, the item is not yet on.
function dg.force(...)
  local name, text = split(line(...))
  world.change(function()
    local me, all = world.me, name:lower() == "all"
    local picks = all and me.kind == "mobile"
    if run.kind == "wear" and not world.waited and text:match("^drop") and me.exists then
      me:move(me.holder)
    end
    for _, being in ipairs(all and world.list(world.here(), true) or { named(name) }) do
      if being ~= me and (not picks or being.kind == "player" and being.level < me.level) then
        order(being, text)
      end
    end
  end)
end

-- What would only have stunned someone leaves them a hit point.
function dg.damage(...)
  local name, amount = split_twice(line(...))
  local victim = named(name)
  world.damage(victim, number(amount), victim and number(amount) > victim.hp + LAST_GASP)
end

-- In tbaMUD, a mobile can do only what a player might when it is `at` another place.
function dg.at(...)
  local name, text = split(line(...))
  local command = world.me.kind == "mobile" and not run.older and dg.act or dg.line
  world.at(world.place(name), function() command((text:gsub("%%", "%%%%"))) end)
end

-- Returns what `link` takes for an exit's flags: a for a door, b for closed, c for locked.
local function door_options(flags, exit)
  local bits = number(flags)
  local function has_flag(letter, value)
    return flags:find(letter) or bits // value % 2 == 1
  end
  if not has_flag("a", 1) and not has_flag("b", 2) then
    return { door = false, key = false }
  end
  local state = has_flag("b", 2) and (has_flag("c", 4) and "locked" or "closed") or "open"
  return { door = not (exit and exit.door) and "door" or nil, state = state }
end

local function set_door(place, way, field, value)
  local exit, key = place:exit(way), world.id(place) .. way
  local options = run.exits[key] or {} -- what is set before an exit leads anywhere
  if field == "purge" or (field == "room" and not world.room(value)) then
    run.exits[key] = nil
    return exit and place:unlink(way)
  elseif field == "flags" then
    local wanted = door_options(value, exit)
    if exit and exit.door and wanted.state then
      return place:door(way, wanted.state)
    end
    options.door, options.state = options.name and wanted.door and options.name or wanted.door,
      wanted.state
    options.key = wanted.state and options.key or wanted.key
  elseif field == "key" then
    options.key = game:resolve("item", number(value)) or false
  elseif field == "name" then
    options.name = split(value)
    options.door = (options.door or exit and exit.door) and options.name or options.door
  elseif field == "description" then
    options.description = value:sub(1, 1000)
  end
  local to = field == "room" and world.room(value) or exit and exit.to
  run.exits[key] = options
  if to then
    local door = options.door or (options.door == nil and exit and exit.door)
    place:link(way, to, {
      door = options.door, description = options.description, key = door and options.key,
      state = door and (options.state or exit and exit.door and exit.state) or nil,
    })
    options.state = nil
  end
end

function dg.door(...)
  local vnum, way, rest = split_twice(line(...))
  local field, value = split(rest)
  local place = world.room(vnum) or world.by_handle(vnum)
  local at = way ~= "" and DIRECTIONS:find(" " .. way:lower())
  local fields = " purge description flags key name room "
  local named_at = field ~= "" and fields:find(" " .. field:lower())
  if place and place.kind == "room" and at and named_at then
    way, field = DIRECTIONS:match("%a+", at), fields:match("%a+", named_at)
    world.change(function() set_door(place, way, field, values.trim(value)) end)
  end
end

-- A mobile takes on the looks of another, and keeps its triggers. An item is replaced.
function dg.transform(...)
  local me = world.me
  local vnum = math.abs(number(line(...)))
  world.load(me.kind, vnum, me.kind ~= "room" and world.here(), function(made)
    if me.exists and me.kind == "item" then
      local holder, worn = me.holder, me.slot
      for _, inside in ipairs(made:is("container") and world.list(me) or {}) do
        inside:move(made)
      end
      me:destroy()
      world.me = made
      return worn and world.is_being(holder) and made:move(holder, worn) or made:move(holder)
    elseif me.exists then
      me:rename(made.name:sub(1, 100))
      me:describe(made.description ~= "" and made.description:sub(1, 4000) or nil)
    end
    made:destroy()
  end)
end

function dg.timer(...)
  world.set(world.me, "timer", number(line(...)))
end

-- Only scripts read a value that has been set.
function dg.setval(...)
  local place, value = split_twice(line(...))
  if place:match("^[0-3]$") and value:match("^-?%d+$") then
    world.set(world.me, "val" .. place, value)
  end
end

function dg.kill(...)
  local victim = world.being((split(line(...))))
  world.change(function()
    local me = world.me
    return victim and victim.exists and me.exists and victim ~= me and not me.foe
      and me:attack(victim)
  end)
end

function dg.junk(...)
  world.junk((split(line(...))))
end

function dg.follow(...)
  local leader = world.being((split(line(...))))
  world.perform(leader and world.me, "follow " .. world.handle(leader))
end

function dg.hunt(...)
  local prey = world.being(split(line(...)), true)
  world.set(world.me, "hunting", prey and prey.number)
end

local function set_remembered(text, order)
  local being = world.being(split(text), true)
  if being then
    world.set(world.me, "remembers " .. being.number, order)
  end
end

function dg.remember(...)
  local text = line(...)
  set_remembered(text, select(2, split(text)))
end

function dg.forget(...)
  set_remembered(line(...), nil)
end

function dg.cast(...)
  local spell, name = line(...):match("^%s*'(.-)'(.*)")
  name = split(name or "")
  local victim = spell and world.being(name, true)
  if victim or (spell and name == "") then
    world.cast(spell, victim)
  end
end

-- With no state, it ends all that scripts have brought on.
function dg.affect(name, state)
  local being = world.being(split(line(name)), true)
  if being and state then
    world.apply(being, "state", state)
  end
  for _, id in ipairs(being and not state and being.states or {}) do
    if id:find(":affect_") then
      world.apply(being, "cure", id)
    end
  end
end

-- Has the mobile do what a player might type.
function dg.act(...)
  world.perform(world.me.kind == "mobile" and world.me or nil, line(...))
end

-- Runs a line whose first word is not known until its variables are filled in.
function dg.line(...)
  local text = line(...)
  local first, rest = world.split(text)
  local name = first:lower():gsub("^dg_cast$", "mcast"):gsub("^mgoto$", "mgo_to")
  local own = name:match("^[mow](.+)")
  local plain = (" set eval unset global remote rdelete wait nop "):find(" " .. name .. " ")
  local command = dg[plain and name or own or ""]
  if command and not (own and has("run line act test switch turn again affect", own)) then
    command((rest:gsub("%%", "%%%%")))
  else
    dg.act((text:gsub("%%", "%%%%")))
  end
end

-- Of a thing's triggers of most types, only the first that is set off runs. It leaves a note, which
-- holds each of the later ones back once: after that, they are hearing another event.
local function is_forestalled(kind, rank)
  local key, parties = "dg " .. kind, world.handle(actor) .. world.handle(item)
  local event = table.concat({ now, parties, word or direction or "", text or "" }, " "):sub(1, 200)
  local note = self.exists and self:get(key)
  local later = note and note.event == event and note.rank < rank and not note[rank .. " held"]
  if self.exists then
    note = later and note or { event = event, rank = rank }
    note[rank .. " held"] = true
    self:set(key, note)
  end
  return later
end

-- Returns the way by which the actor has come. A mobile's coming is only seen, as an act.
local function way_in()
  if run.kind:match("^greet") and actor.kind == "mobile" then
    local way = text:match(" arrives from (%a+)%.$") or text:match(" arrives from the (%a+)%.$")
    return ({ above = "up", below = "down" })[way] or way
  end
  return direction
end

-- Whether the trigger's own conditions hold, beyond those that its program has.
local function is_set_off(kind, options)
  local me = world.me
  if kind == "death" and not actor then
    return false
  elseif kind == "enter" and options.brought and direction then
    return false
  elseif options.seen and (actor.kind ~= "mobile" or not way_in()) then
    return false
  elseif me.kind == "mobile" and me.exists then
    local looks_on = kind == "leave" or kind == "door" or kind == "greet_all" or kind == "memory"
    if kind:match("^greet") and (world.was_brought(actor) or me.foe) then
      return false
    elseif me.master or ((looks_on or kind == "speech") and me.position == "sleeping") then
      return false
    elseif looks_on and (me.foe or (kind ~= "greet_all" and not me:sees(actor))) then
      return false
    end
  end
  if options.places then
    local place = me.slot and "worn" or me.holder == actor and "carried" or "room"
    return has(options.places, place)
  elseif kind == "hitprcnt" then
    return me.hp * 100 // me.max_hp <= options.below
  elseif kind == "timer" then
    local left = number(me:get("timer") or options.hours or 0)
    return left > 0 and not me:set("timer", left - 1) and left == 1
  elseif kind == "memory" then
    local order = me:get("remembers " .. actor.number)
    me:set("remembers " .. actor.number, nil)
    world.perform(me, order or "")
    return order == ""
  elseif kind == "cast" then
    return me.kind ~= "item" or item == me
  end
  return true
end

-- A "%" in what a player types begins no variable.
local function set_variables(kind)
  local typed = (text or ""):gsub("%%", "\1")
  local locals = values.locals
  locals.actor = actor and world.handle(actor)
  locals.victim = target and target ~= world.me and world.handle(target) or nil
  locals.object = item and item ~= world.me and kind ~= "death" and world.handle(item) or nil
  locals.direction = (kind:match("^greet") or kind == "enter" or kind == "leave" or kind == "door")
    and (way_in() or "none") or nil
  if kind == "command" then
    locals.cmd, locals.arg = word:gsub("%%", "\1"), typed
  elseif kind == "cast" then
    locals.spellname, locals.spell = typed:gsub("_", " "), tostring(terms.numbers[typed] or 0)
  elseif kind == "damage" then
    locals.victim, locals.damage = world.handle(world.me), tostring(amount)
  elseif kind == "consume" then
    locals.command = world.me:is("potion") and "quaff" or typed
  else
    local name = ({ speech = "speech", act = "arg", door = "cmd" })[kind]
    locals[name or "time"] = name and typed or kind == "time" and tostring(hour) or nil
  end
  locals.amount = kind == "bribe" and tostring(amount) or nil
end

-- What `return 0` means for each kind of trigger.
local function answer(kind, before)
  if kind == "damage" and self.exists then -- its result is the damage that is done
    return world.damage(self, math.max(run.result, 0) - amount)
  elseif run.result ~= 0 and not run.spoilt then
    return
  elseif before then
    forbid("")
  elseif kind == "command" then
    pass()
  elseif kind:match("^greet") and direction and actor.room == room then
    local exit = room:exit(direction)
    return exit and exit.to and actor:move(exit.to)
  end
end

function dg.run(trigger, vnum, kind, options)
  options = options or {}
  run.vnum, run.kind = tostring(vnum), kind
  run.dormant, run.older, run.relents = options.dormant, options.older, options.relents
  world.before, world.corpse = options.before, kind == "death" and item or nil
  world.decided = options.decided
  world.arriving = kind == "enter" and options.before and actor or nil
  if not is_attached() or not is_set_off(kind, options)
    or options.rank and is_forestalled(kind, options.rank) then
    return kind == "command" and pass()
  end
  world.answer = function() answer(kind, options.before) end
  set_variables(kind)
  trigger(dg)
  world.settle()
end

return dg
