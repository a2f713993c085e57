-- satscope check -- lua adapter.lua

-- Call your own test here, and return: colliding, normal x, normal y (from A to B), depth.
-- Return nothing for shapes that it does not support, and only the first if you have no more.
-- A polygon is {type = "polygon", vertices = {{x, y}, ...}}. This sample knows only circles.
local function collide(a, b)
  if a.type ~= "circle" or b.type ~= "circle" then return end
  local dx, dy = b.center[1] - a.center[1], b.center[2] - a.center[2]
  local apart = math.sqrt(dx * dx + dy * dy)
  local depth = a.radius + b.radius - apart
  if apart == 0 then return true, 1, 0, depth end
  return depth >= 0, dx / apart, dy / apart, depth
end

for line in io.lines() do
  -- With other brackets, the query is a Lua table.
  local query = (loadstring or load)("return " .. line:gsub("%[", "{"):gsub("%]", "}"):gsub('"(%a+)":', "%1="))()
  local hit, x, y, depth = collide(query.a, query.b)
  local answer = hit == nil and '"skip": true' or '"colliding": ' .. tostring(hit)
  if hit and depth then answer = answer .. (', "normal": [%.17g, %.17g], "depth": %.17g'):format(x, y, depth) end
  print(('{"id": %d, %s}\n'):format(query.id, answer))
  io.flush()
end
