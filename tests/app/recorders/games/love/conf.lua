function love.conf(config)
  for _, module in ipairs({"window", "graphics", "audio", "sound", "joystick", "keyboard", "mouse", "touch"}) do
    config.modules[module] = false
  end
end
