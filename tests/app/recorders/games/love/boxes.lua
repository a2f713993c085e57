-- A platformer on a world with bump's calls. It runs on bump itself where that can be required.
local DT, TILE = 1 / 60, 32
local LEVEL = {"#                  #",
               "#                  #",
               "#                  #",
               "#          ---     #",
               "#  o  #    o    #  #",
               "####################"}
-- Frames, the way held, and whether they begin with a jump.
local SCRIPT = {{30, 0}, {70, 1}, {25, 1, true}, {26, 1}, {50, 0, true}, {60, 1}, {30, 1, true}, {30, 1},
                {40, 1, true}, {30, -1}, {30, -1, true}, {90, -1}, {30, -1, true}, {80, -1}, {40, -1, true}}

local World = {}
World.__index = World

function World:add(item, x, y, w, h) self.rects[item] = {x, y, w, h} end
function World:remove(item) self.rects[item] = nil end
function World:getRect(item) return unpack(self.rects[item]) end
function World:update(item, x, y) self.rects[item][1], self.rects[item][2] = x, y end
function World:getItems() return self:queryRect(-1e9, -1e9, 2e9, 2e9) end

function World:queryRect(x, y, w, h)
  local items = {}
  for item, r in pairs(self.rects) do
    if x < r[1] + r[3] and r[1] < x + w and y < r[2] + r[4] and r[2] < y + h then items[#items + 1] = item end
  end
  return items, #items
end

function World:move(item, x, y, filter)
  local rect, hits = self.rects[item], {}
  for axis, goal in ipairs({x, y}) do
    local way = goal > rect[axis] and 1 or -1
    rect[axis] = goal
    for _, other in ipairs((self:queryRect(unpack(rect)))) do
      local response, r = other ~= item and filter(item, other), self.rects[other]
      if response == "slide" then rect[axis] = way > 0 and r[axis] - rect[axis + 2] or r[axis] + r[axis + 2] end
      if response then hits[#hits + 1] = {other = other, type = response, normal = {y = axis == 2 and -way or 0}} end
    end
  end
  return rect[1], rect[2], hits, #hits
end

local function filter(player, other)
  if other.name == "coin" then return "cross" end
  if other.name == "ghost" or other.name == "ledge" and player.y + 28 > other.y then return nil end
  return "slide"
end

local game = {}

function game.describe(item) return {one_way = item.name == "ledge"} end

function game.play(recorder, mode)
  local has_bump, bump = pcall(require, "bump")
  local world = has_bump and bump.newWorld() or setmetatable({rects = {}}, World)
  local kinds = {["#"] = {"wall", TILE}, ["-"] = {"ledge", 8}, o = {"coin", 16}}
  for row, cells in ipairs(LEVEL) do
    for column, mark in cells:gmatch("()(%S)") do
      world:add({name = kinds[mark][1], y = row * TILE}, column * TILE, row * TILE, TILE, kinds[mark][2])
    end
  end
  world:add({name = "ghost"}, 64, 150, 30, 42)
  local player = {name = 'Zoë "the\\hero"\t勇者', x = 80, y = 100, fall = 0}
  world:add(player, player.x, player.y, 20, 28)

  for _, step in ipairs(SCRIPT) do
    for frame = 1, step[1] do
      if step[3] and frame == 1 and player.grounded then player.fall = -530 end
      player.fall = player.fall + 1800 * DT
      local dx, dy = step[2] * 185 * DT, player.fall * DT
      recorder:move(player, dx, dy, filter)
      local x, y, hits = world:move(player, player.x + dx, player.y + dy, filter)
      player.grounded = false
      for _, hit in ipairs(hits) do
        if hit.type == "cross" then
          if world.rects[hit.other] then world:remove(hit.other) end
        elseif hit.normal.y ~= 0 then
          player.grounded = hit.normal.y < 0
          if mode ~= "velocity-kept" then player.fall = 0 end
        elseif mode == "move-undone" then
          x, y = player.x, player.y
          world:update(player, x, y)
        end
      end
      if mode == "velocity-kept" then player.fall = math.min(player.fall, 1500) end
      player.x, player.y = x, y
      recorder:frame(world, DT)
    end
  end
  world:update(player, 580, 100)
  recorder:teleported(player)
  recorder:frame(world, DT)
end

return game
