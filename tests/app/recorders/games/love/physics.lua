-- A yard of love.physics bodies, with a thin fence that shots are fired at.
local DT = 1 / 60
local physics = love.physics
local game = {}

function game.describe(body) return {one_way = body:getUserData() == "ledge"} end

function game.play(recorder, mode)
  physics.setMeter(32)
  local world = physics.newWorld(0, 600)
  local function add(name, kind, x, y, shape)
    local body = physics.newBody(world, x, y, kind)
    body:setUserData(name)
    return body, physics.newFixture(body, shape)
  end
  add("ground", "static", 0, 0, physics.newChainShape(true, 0, 0, 0, 400, 800, 400, 800, 0))
  add("ramp", "static", 0, 0, physics.newEdgeShape(0, 300, 150, 400))
  add("fence", "static", 600, 250, physics.newRectangleShape(4, 300))
  add('Zoë "the\\hero"\t勇者', "dynamic", 30, 250, physics.newCircleShape(12))
  select(2, add("checkpoint", "static", 200, 370, physics.newRectangleShape(40, 60))):setSensor(true)
  for i = 1, 3 do add("crate", "dynamic", 480, 415 - 32 * i, physics.newRectangleShape(30, 30)) end

  -- Pairs that overlap on purpose: by their group, and by a joint.
  for i = 1, 2 do
    select(2, add("twin", "dynamic", 660 + 8 * i, 380, physics.newRectangleShape(30, 30))):setGroupIndex(-1)
  end
  local cart = add("cart", "dynamic", 750, 370, physics.newRectangleShape(50, 16))
  physics.newRevoluteJoint(cart, add("wheel", "dynamic", 750, 378, physics.newCircleShape(12)), 750, 378)

  local ledge = add("ledge", "static", 400, 300, physics.newRectangleShape(60, 8))
  local jumper = add("jumper", "dynamic", 400, 380, physics.newRectangleShape(20, 20))
  jumper:setLinearVelocity(0, -420)
  world:setCallbacks(nil, nil, function(a, b, contact)
    if a:getBody() == ledge or b:getBody() == ledge then contact:setEnabled(jumper:getY() < 288) end
  end)

  local shot
  for frame = 0, 299 do
    if frame % 50 == 0 then
      if shot then shot:destroy() end
      shot = add("shot", "dynamic", 300 + frame / 10, 150, physics.newCircleShape(3))
      shot:setGravityScale(0)
      if mode ~= "tunneling" then shot:setLinearVelocity(2400, 0) end
    end
    world:update(DT)
    -- Box2D does not sweep a body that is put in its place.
    if mode == "tunneling" and shot:getX() < 740 then shot:setX(shot:getX() + 2400 * DT) end
    recorder:frame(world, DT)
  end
end

return game
