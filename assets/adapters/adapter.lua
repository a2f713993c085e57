-- satscope check -- lua adapter.lua
-- Call your own code from these functions. Return nil for whatever it does not support, and leave out any
-- number that it does not give. For more than pairs, add "--ask pairs,rays,sweeps,moves" after "check".
--
-- A point is {x, y}. A shape is one of these:
--   {type = "polygon", vertices}; a box also has min and max
--   {type = "circle", center, radius}   {type = "segment", a, b}   {type = "capsule", a, b, radius}

-- Returns: colliding, normal x, normal y (from A to B), depth.
local function collide(a, b)
  -- For boxes: if a.min and b.min then return your_test(a.min, a.max, b.min, b.max) end
  -- This sample knows only circles.
  if a.type ~= "circle" or b.type ~= "circle" then return nil end
  local dx, dy = b.center[1] - a.center[1], b.center[2] - a.center[2]
  local apart = math.sqrt(dx * dx + dy * dy)
  local depth = a.radius + b.radius - apart
  if apart == 0 then return true, 1, 0, depth end
  return depth >= 0, dx / apart, dy / apart, depth
end

-- Returns: hit, normal x, normal y, fraction (0 to 1).
local function cast_ray(from, to, shape)
  return nil -- your ray test
end

-- The same. The fraction counts lengths of the direction.
local function cast_endless_ray(from, direction, shape)
  return nil -- your endless ray test
end

-- Returns when A, moving by `move`, first meets B: 0 to 1, or false.
local function sweep(a, move, b)
  return nil -- your swept test
end

-- Returns how far A gets: dx, dy. An obstacle is a shape, which may have one_way: a direction toward its solid side.
local function move_and_slide(a, move, obstacles)
  return nil -- your mover
end

local function fields(key, amount_key, verdict, x, y, amount)
  if verdict == nil then return '"skip": true' end
  if key == "toi" then return '"toi": ' .. (verdict and ("%.17g"):format(verdict) or "null") end
  if key == "moved" then return ('"moved": [%.17g, %.17g]'):format(verdict, x) end
  local text = ('"%s": %s'):format(key, verdict and "true" or "false")
  if x then text = text .. (', "normal": [%.17g, %.17g]'):format(x, y) end
  return amount and text .. (', "%s": %.17g'):format(amount_key, amount) or text
end

for line in io.lines() do
  -- With other brackets, the query is a Lua table.
  local query = (loadstring or load)("return " .. line:gsub("%[", "{"):gsub("%]", "}"):gsub('"([%a_]+)":', "%1="))()
  local a, b, ray = query.a, query.b, query.ray
  local answer = ray and ray.to and fields("hit", "fraction", cast_ray(ray.from, ray.to, b))
    or ray and fields("hit", "fraction", cast_endless_ray(ray.from, ray.direction, b))
    or query.move and fields("moved", nil, move_and_slide(a, query.move, query.obstacles))
    or query.motion and fields("toi", nil, sweep(a, query.motion.a.translation, b))
    or fields("colliding", "depth", collide(a, b))
  print(('{"id": %d, %s}'):format(query.id, answer))
  io.flush()
end
