-- The commands of DG Scripts. Each takes the words of its line, as one text or several, and fills
-- in their %variables% first. `run` starts a trigger, which is a function of this table.
local terms = require("diku:terms")
local values = require("diku:dg_values")
local world = require("diku:world")

local split, number = world.split, world.number
local HOUR, PULSE = 75, 0.1 -- in seconds
local MOST_LINES = 120
local DIRECTIONS = " north east south west up down northwest northeast southeast southwest "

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

-- Ends a turn of a loop. As in tbaMUD, it pauses at each 30th, and the trigger stops at the 100th.
function dg.again()
  run.loops = run.loops + 1
  if run.loops % 30 == 0 then
    world.pause(PULSE)
  end
  if run.loops >= 100 then
    dg.halt()
  end
end

function dg.result(...)
  run.result = number(line(...))
end

function dg.nop(...)
  line(...)
end

dg.log = dg.nop

function dg.wait(...)
  local text = line(...):lower()
  local hours, minutes = text:match("^%s*until%s+(%d+):(%d+)")
  local time = number(text:match("^%s*until%s+(%d+)") or -1)
  if time >= 0 then
    local when = hours and number(hours) + number(minutes) / 60 or time // 100 + time % 100 / 60
    world.pause(((when - hour) % 24 > 0 and (when - hour) % 24 or 24) * terms.hour)
  else
    world.pause(number(text) * (({ s = 1, t = HOUR })[text:match("^%s*%d+%s*(%a)")] or PULSE))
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
  if values.kept(world.me, name) then
    world.set(values.keeper(world.me), values.key(name), nil)
    world.set(values.keeper(world.me), name, nil)
  else
    values.locals[name] = nil
  end
end

function dg.global(...)
  local name = values.trim(line(...)):lower()
  if values.locals[name] and world.me.exists then
    world.set(values.keeper(world.me), values.key(name), values.locals[name])
    values.locals[name] = nil
  end
end

function dg.context(...)
  values.context = number(line(...))
end

-- Returns the key of a variable, and who is to keep it. Players' variables have no context.
local function remote_place(text)
  local name, id = split_twice(text)
  local thing = number(id) == world.ROOMS and game or number(id) > 0 and world.by_id(number(id))
  name = name:lower()
  if thing == game then
    return name, name, game
  end
  return name, thing and thing.kind ~= "player" and values.key(name) or name, thing
end

function dg.remote(...)
  local name, key, keeper = remote_place(line(...))
  if keeper and values.get(name) then
    world.set(keeper, key, values.get(name))
  end
end

function dg.rdelete(...)
  local name, key, keeper = remote_place(line(...))
  if keeper then
    world.set(keeper, world.get(keeper, key) and key or name, nil)
  end
end

function dg.extract(...)
  local name, place, text = split_twice(line(...))
  local found = ""
  for _ = 1, math.min(number(place), 500) do
    found, text = split(text)
  end
  values.locals[name:lower()] = found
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

-- In a message, "~bo" is a name, and "|bo", "&bo", "*bo" and "^bo" are "Bo's", "he", "him", "his".
local function message(text)
  if not text:match("[~|&*^\\]") then
    return text
  end
  return (text:gsub("(\\?)([~|&*^\\`])(}?%w*)", function(escape, mark, name)
    local being = escape == "" and mark ~= "\\" and mark ~= "`" and world.being(name)
    local form = ({ ["&"] = 1, ["*"] = 2, ["^"] = 3 })[mark]
    if not being then
      return mark .. name
    end
    return form and world.pronoun(being, form) or being.name .. (mark == "|" and "'s" or "")
  end))
end

local function named(name)
  return world.being(name, world.me.kind ~= "mobile")
end

function dg.send(...)
  local name, text = split(line(...))
  world.send(named(name), message(text))
end

function dg.echo(...)
  world.echo(world.here(), message(line(...):match("^%s*(.*)")))
end

function dg.echoaround(...)
  local name, text = split(line(...))
  local being = named(name)
  world.echo(being and being.room, message(text), being)
end

function dg.asound(...)
  world.echo_nearby(message(line(...)))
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

function dg.teleport(...)
  local name, to = split_twice(line(...))
  local place = world.place(to)
  local all = name:lower() == "all" and world.list(world.here(), true)
  for _, being in ipairs(all or { world.being(name, true) }) do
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

function dg.go_to(...)
  world.move(world.me, world.place((split(line(...)))))
end

function dg.force(...)
  local name, order = split(line(...))
  world.change(function()
    local all = name:lower() == "all"
      and (world.me.kind == "mobile" and world.here().players or world.list(world.here(), true))
    for _, being in ipairs(all or { named(name) }) do
      if being ~= world.me then
        dg.order(being, order)
      end
    end
  end)
end

-- A mobile that is forced can be given the commands of scripts, too.
function dg.order(being, order)
  if being.kind ~= "mobile" or not order:match("^m%a%a%a") then
    return world.perform(being, order)
  end
  local me, corpse, elsewhere = world.me, world.corpse, world.elsewhere
  world.me, world.corpse, world.elsewhere = being, nil, nil
  dg.line((order:gsub("%%", "%%%%")))
  world.me, world.corpse, world.elsewhere = me, corpse, elsewhere
end

function dg.damage(...)
  local name, amount = split_twice(line(...))
  world.damage(named(name), number(amount), true)
end

function dg.at(...)
  local name, order = split(line(...))
  world.at(world.place(name), function() dg.line((order:gsub("%%", "%%%%"))) end)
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
      state = door and options.state or nil,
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
  local spell, name = line(...):match("^%s*'(.-)'%s*(%S*)")
  local victim = spell and world.being(name, true)
  if victim or name == "" then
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
  local first, rest = split(text)
  local name = first:lower():gsub("^dg_cast$", "mcast"):gsub("^mgoto$", "mgo_to")
  local own = name:match("^[mow](.+)")
  local plain = (" set eval unset global remote rdelete wait nop "):find(" " .. name .. " ")
  local command = dg[plain and name or own or ""]
  if command and not (own and has("run order line act test switch again affect", own)) then
    command((rest:gsub("%%", "%%%%")))
  else
    dg.act((text:gsub("%%", "%%%%")))
  end
end

-- Whether the trigger's own conditions hold, beyond those that its program has.
local function is_set_off(kind, options)
  local me = world.me
  if me.kind == "mobile" and me.exists then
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
    and (direction or "none") or nil
  if kind == "command" then
    locals.cmd, locals.arg = word:gsub("%%", "\1"), typed
  elseif kind == "cast" then
    locals.spellname, locals.spell = typed:gsub("_", " "), tostring(terms.numbers[typed] or 0)
  else
    local name = ({ speech = "speech", act = "arg", door = "cmd", consume = "command" })[kind]
    locals[name or "time"] = name and typed or kind == "time" and tostring(hour) or nil
  end
  locals.amount = kind == "bribe" and tostring(amount) or nil
end

-- What `return 0` means for each kind of trigger.
local function answer(kind, before)
  if run.result ~= 0 then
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
  local attached = self:get("triggers") or {}
  local is_on = attached[tostring(vnum)]
  if is_on == nil then
    is_on = attached.all == nil and not options.dormant
  end
  world.before, world.corpse = options.before, kind == "death" and item or nil
  if not is_on or not is_set_off(kind, options) then
    return kind == "command" and pass()
  end
  world.answer = function() answer(kind, options.before) end
  set_variables(kind)
  trigger(dg)
  world.settle()
end

return dg
