-- Records a LÖVE game for satscope. Save it beside main.lua as satscope_love.lua.
--
--   local recorder = require("satscope_love").new("run.jsonl")
--   recorder:frame(world, dt)   -- at the end of love.update; a love.physics World, or a bump world
--
-- Then run `satscope diagnose run.jsonl`, or watch with `satscope run.jsonl --follow`.
-- To have more causes named, call recorder:move(item, dx, dy, filter) before each world:move.
--
-- new() takes a table of options after the path:
--   seconds   keep only the last so many, until `key` ("f9") or recorder:save() writes them
--   filter    the filter that you give bump, if it is not each item's own `filter`
--   describe  function(item or Body), giving nil or any of {name = "...", one_way = true, sensor = true}
--   margin    a gap or overlap that the game keeps on purpose, in pixels

local ONE_FRAME_FIELDS = {move = true, teleported = true}

-- JSON. LÖVE has no library for it. A body's fields are kept as text, which makes them easy to compare.

local function number(x, digits)
  return (string.format(digits or "%.17g", x):gsub("[^-+%de]+", ".")) -- whatever the locale's decimal mark
end

local function single(x) return number(x, "%.9g") end -- all the digits of Box2D's 32-bit floats

local function pair(x, y, write) return "[" .. write(x) .. "," .. write(y) .. "]" end

local function list(items) return "[" .. table.concat(items, ",") .. "]" end

local function quoted(text)
  local function escape(character) return string.format("\\u%04x", character:byte()) end
  return '"' .. text:gsub('[%z\1-\31"\\]', escape) .. '"'
end

local function object(fields)
  local members = {}
  for key, value in pairs(fields) do members[#members + 1] = '"' .. key .. '":' .. value end
  table.sort(members)
  return "{" .. table.concat(members, ",") .. "}"
end

local function is_finite(x) return x - x == 0 end

-- The tape turns whole frames into their changes, and writes them at once or keeps the last few seconds.

local Tape = {}
Tape.__index = Tape

local function new_tape(path, header, seconds)
  local tape = {path = path, header = object(header) .. "\n", seconds = seconds, now = {}, number = 0,
                kept = {}, first_kept = 0, kept_seconds = 0, before_kept = {}}
  if not seconds then
    tape.file = assert(io.open(path, "wb"))
    tape.file:write(tape.header)
  end
  return setmetatable(tape, Tape)
end

local function line(frame)
  local bodies = {}
  for _, changes in pairs(frame.bodies) do bodies[#bodies + 1] = object(changes) end
  return string.format('{"frame":%d,"dt":%s,"bodies":%s%s%s}\n', frame.number, number(frame.dt), list(bodies),
                       #frame.removed > 0 and ',"removed":' .. list(frame.removed) or "",
                       #frame.ignored > 0 and ',"ignored":' .. list(frame.ignored) or "")
end

local function apply(frame, bodies)
  for _, id in ipairs(frame.removed) do bodies[id] = nil end
  for id, changes in pairs(frame.bodies) do
    local fields = {}
    for key, value in pairs(bodies[id] or {}) do fields[key] = value end
    for key, value in pairs(changes) do fields[key] = not ONE_FRAME_FIELDS[key] and value or nil end
    bodies[id] = fields
  end
end

function Tape:add(bodies, ignored, dt)
  local frame = {number = self.number, dt = dt, bodies = {}, removed = {}, ignored = ignored}
  for id in pairs(self.now) do
    if not bodies[id] then table.insert(frame.removed, id) end
  end
  for id, fields in pairs(bodies) do
    local old = self.now[id] or {}
    if fields ~= old then
      for key, value in pairs(fields) do
        if ONE_FRAME_FIELDS[key] or old[key] ~= value then
          frame.bodies[id] = frame.bodies[id] or {id = id}
          frame.bodies[id][key] = value
        end
      end
    end
  end
  self.now, self.number = bodies, self.number + 1
  if self.file then
    self.file:write(line(frame))
    self.file:flush()
  elseif self.seconds then
    self:keep(frame)
  end
end

function Tape:keep(frame)
  self.kept[frame.number] = frame
  self.kept_seconds = self.kept_seconds + frame.dt
  local oldest = self.kept[self.first_kept]
  while oldest ~= frame and self.kept_seconds - oldest.dt >= self.seconds do
    apply(oldest, self.before_kept)
    self.kept[self.first_kept] = nil
    self.first_kept, self.kept_seconds = self.first_kept + 1, self.kept_seconds - oldest.dt
    oldest = self.kept[self.first_kept]
  end
end

function Tape:save(path)
  local first = self.kept[self.first_kept]
  if not first then return end
  local bodies = {}
  for id, fields in pairs(self.before_kept) do bodies[id] = fields end
  apply(first, bodies)
  local file = assert(io.open(path or self.path, "wb"))
  file:write(self.header,
             line({number = first.number, dt = first.dt, bodies = bodies, removed = {}, ignored = first.ignored}))
  for n = self.first_kept + 1, self.number - 1 do file:write(line(self.kept[n])) end
  file:close()
end

-- Each kind of world gives its header, its things, the fields of one, and the pairs that it lets pass.
-- `state` is what the recorder remembers of a thing.

local function name_of(data)
  if type(data) == "table" then
    local class = type(data.class) == "table" and data.class.name
    data = data.name or class or data.type or data.kind or data.tag or data.collision_class
  end
  return type(data) == "string" and data or ""
end

local physics = {}

function physics.header()
  -- Box2D keeps a skin of 0.01 m round each polygon, and sweeps only bullets against dynamic bodies.
  return 0.02 * love.physics.getMeter(), "static"
end

function physics.things(world) return (world.getBodies or world.getBodyList)(world) end

local function fixtures_of(body) return (body.getFixtures or body.getFixtureList)(body) end

local function outline_of(shape)
  local kind = shape:getType()
  if kind == "circle" then
    local x, y = shape:getPoint()
    return '"type":"circle","center":' .. pair(x, y, single) .. ',"radius":' .. single(shape:getRadius())
  end
  local points = {}
  if kind == "chain" then -- one at a time, since a long chain overflows Lua's stack
    for i = 1, shape:getVertexCount() do
      local x, y = shape:getPoint(i)
      points[i] = pair(x, y, single)
    end
  else
    local xy = {shape:getPoints()}
    for i = 1, #xy, 2 do points[#points + 1] = pair(xy[i], xy[i + 1], single) end
  end
  if kind == "edge" then return '"type":"segment","a":' .. points[1] .. ',"b":' .. points[2] end
  local loop = kind == "chain" and #points > 3 and points[1] == points[#points]
  if loop then table.remove(points) end
  return '"type":"' .. kind .. '","vertices":' .. list(points) .. (loop and ',"loop":true' or "")
end

-- A positive group always meets itself. It gets one of the 16 layers that Box2D does not use.
local function group_bit(recorder, group)
  if group <= 0 then return 0 end
  if not recorder.group_bits[group] then
    recorder.group_bits[group] = 2 ^ (16 + recorder.groups % 16)
    recorder.groups = recorder.groups + 1
  end
  return recorder.group_bits[group]
end

function physics.fields(recorder, body, state, about)
  local x, y = body:getPosition()
  local vx, vy = body:getLinearVelocity()
  local angle, spin = body:getAngle(), body:getAngularVelocity()
  if not body:isActive() or not is_finite(x + y + vx + vy + angle + spin) then return nil end
  local shapes, outlines, name = {}, {}, name_of(body:getUserData())
  for i, fixture in ipairs(fixtures_of(body)) do
    local outline = state.outlines and state.outlines[fixture] or outline_of(fixture:getShape())
    if fixture:getType() ~= "circle" then outlines[fixture] = outline end -- only a circle can be reshaped
    local layer, mask, group = fixture:getFilterData()
    local bit = group_bit(recorder, group)
    shapes[i] = string.format('{%s,"layer":%.0f,"mask":%.0f,"friction":%s,"restitution":%s%s%s}', outline,
                              layer + bit, mask + bit, single(fixture:getFriction()),
                              single(fixture:getRestitution()),
                              (about.sensor or fixture:isSensor()) and ',"sensor":true' or "",
                              about.one_way and ',"one_way":[0,-1]' or "")
    if name == "" then name = name_of(fixture:getUserData()) end
  end
  state.outlines = outlines
  if #shapes == 0 then return nil end
  local kind = body:getType()
  return {name = quoted(about.name or name), type = quoted(kind), position = pair(x, y, single),
          angle = single(angle), velocity = pair(vx, vy, single), angular_velocity = single(spin),
          asleep = tostring(kind ~= "static" and not body:isAwake()), bullet = tostring(body:isBullet()),
          shapes = list(shapes)}
end

-- Box2D holds a contact for every two fixtures whose boxes meet, unless a filter, a group or a joint forbids it.
-- So a pair that is near and has no enabled contact is let through on purpose.
function physics.find_ignored(recorder, world)
  for body, state in pairs(recorder.states) do
    if body:getType() == "dynamic" then
      local meets = {[body] = true}
      for _, contact in ipairs((body.getContacts or body.getContactList)(body)) do
        local a, b = contact:getFixtures()
        if contact:isEnabled() then meets[a:getBody()], meets[b:getBody()] = true, true end
      end
      local function visit(fixture)
        local other = fixture:getBody()
        if not meets[other] then recorder:ignore(state, recorder.states[other]) end
        return true
      end
      for _, fixture in ipairs(fixtures_of(body)) do
        local left, top, right, bottom = fixture:getBoundingBox()
        world:queryBoundingBox(left, top, right, bottom, visit)
      end
    end
  end
end

local bump = {}

function bump.header() return 0, "all" end

function bump.things(world) return (world:getItems()) end

-- Asks the item's filter about all that it could reach. Returns whether every response is a slide or none.
function bump.ask_filter(recorder, item, state, reach)
  local filter = state.filter or recorder.options.filter or type(item) == "table" and item.filter
  if type(filter) ~= "function" then return true end
  local x, y, w, h = recorder.world:getRect(item)
  local slides = true
  reach = reach + 1 -- to take in what it only touches
  for _, other in ipairs((recorder.world:queryRect(x - reach, y - reach, w + 2 * reach, h + 2 * reach))) do
    local other_state = recorder.states[other]
    if other ~= item and other_state then
      -- The game may never ask its filter about this pair, so an error here is not the game's.
      local answered, response = pcall(filter, item, other)
      if not answered or not response or response == "cross" then
        other_state.crossed = other_state.crossed or response == "cross"
        if not (response == "cross" and other_state.sensor) then recorder:ignore(state, other_state) end
      else
        other_state.blocks = true
        slides = slides and response == "slide"
      end
    end
  end
  return slides
end

function bump.fields(recorder, item, state, about)
  local x, y, w, h = recorder.world:getRect(item)
  if not is_finite(x + y + w + h) then return nil end
  state.step = state.x and math.abs(x - state.x) + math.abs(y - state.y) or 0
  local moves = state.moves or state.step > 0 or state.told ~= nil
  local sensor = about.sensor or state.crossed and not (state.blocks or moves or about.one_way) or false
  local name = about.name or name_of(item)
  if state.step > 0 or w ~= state.w or h ~= state.h or moves ~= state.moves or sensor ~= state.sensor
      or name ~= state.name or about.one_way ~= state.one_way then
    local corners = {"[0,0]", pair(w, 0, number), pair(w, h, number), pair(0, h, number)}
    state.fields = {name = quoted(name), type = moves and '"kinematic"' or '"static"', position = pair(x, y, number),
                    sensor = tostring(sensor),
                    shapes = '[{"type":"polygon","vertices":' .. list(corners)
                      .. (about.one_way and ',"one_way":[0,-1]' or "") .. "}]"}
  end
  state.x, state.y, state.w, state.h, state.moves, state.sensor, state.name = x, y, w, h, moves, sensor, name
  return state.fields
end

function bump.find_ignored(recorder)
  for item, state in pairs(recorder.states) do
    if state.moves and not (state.told and state.told.dx) then
      bump.ask_filter(recorder, item, state, state.told and state.told.teleported and 0 or state.step)
    end
  end
end

local Recorder = {}
Recorder.__index = Recorder

local function with_told(fields, told)
  if not told then return fields end
  local all = {teleported = told.teleported and "true", velocity = told.velocity,
               move = told.dx and not told.unlike_a_slide and pair(told.dx, told.dy, number) or nil}
  for key, value in pairs(fields) do all[key] = value end
  return all
end

-- Records where everything ended this frame. Give it the new world when the level changes.
function Recorder:frame(world, dt)
  if type(world) == "table" then world = world.box2d_world or world._world or world end -- windfield, breezefield
  local kind = world and (world.getItems and bump or (world.getBodies or world.getBodyList) and physics)
  if not kind then error("satscope: frame() needs a love.physics World or a bump world", 2) end
  if not self.tape then
    local margin, barriers = kind.header()
    self.tape = new_tape(self.path, {satscope_capture = 1, y_axis = '"down"', poses = '"final"',
                                     margin = number(self.options.margin or margin), barriers = quoted(barriers)},
                         self.options.seconds)
  end
  local old_states, nothing, bodies = world == self.world and self.states or {}, {}, {}
  self.world, self.kind, self.states = world, kind, {}
  for _, thing in ipairs(kind.things(world)) do
    local state = old_states[thing] or {}
    local about = self.options.describe and self.options.describe(thing) or nothing
    local fields = kind.fields(self, thing, state, about)
    if fields then
      if not state.id then self.last_id, state.id = self.last_id + 1, self.last_id + 1 end
      state.one_way = about.one_way
      self.states[thing], bodies[state.id] = state, with_told(fields, state.told)
    end
  end
  kind.find_ignored(self, world)
  local ignored = {}
  for text, ids in pairs(self.ignored) do
    if bodies[ids[1]] and bodies[ids[2]] then ignored[#ignored + 1] = text end
  end
  for _, state in pairs(self.states) do state.told = nil end
  self.ignored = {}
  self.tape:add(bodies, ignored, dt or love.timer and love.timer.getDelta() or 1 / 60)

  local down = self.options.seconds and love.keyboard and love.keyboard.isDown(self.options.key or "f9")
  if down and not self.key_was_down then self:save() end
  self.key_was_down = down
end

-- A ledge that is declared one-way is judged by that rule, and not by what the game let through.
function Recorder:ignore(a, b)
  if not b or a.one_way or b.one_way then return end
  local low, high = math.min(a.id, b.id), math.max(a.id, b.id)
  self.ignored[string.format("[%d,%d]", low, high)] = {low, high}
end

local function told_of(recorder, thing)
  local state = recorder.states[thing]
  if not state then return nil end -- new in this frame, so it has no motion to judge
  state.told = state.told or {}
  return state.told, state
end

-- Tells how far the game wants `item` to go in this frame. Call it before the move is made. Calls add up.
-- `filter` is the one for world:move, and (vx, vy) a velocity in pixels a second. All three are optional.
function Recorder:move(item, dx, dy, filter, vx, vy)
  local told, state = told_of(self, item)
  if not told or not is_finite(dx + dy) then return end
  told.dx, told.dy = (told.dx or 0) + dx, (told.dy or 0) + dy
  if vx and is_finite(vx + vy) then told.velocity = pair(vx, vy, number) end
  state.filter = filter
  -- satscope expects a move to slide, so one that may bounce or stick is left out.
  if self.kind == bump and not bump.ask_filter(self, item, state, math.abs(dx) + math.abs(dy)) then
    told.unlike_a_slide = true
  end
end

-- Tells that `item` was put in its place in this frame, as by a respawn or a door.
function Recorder:teleported(item)
  local told = told_of(self, item)
  if told then told.teleported = true end
end

-- Writes the seconds that are kept. Without `seconds` all is written already.
function Recorder:save(path)
  if self.tape then self.tape:save(path) end
end

return {
  new = function(path, options)
    return setmetatable({path = path or "run.jsonl", options = options or {}, states = {}, ignored = {},
                         last_id = 0, groups = 0, group_bits = {}}, Recorder)
  end,
}
