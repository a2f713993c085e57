-- Games that play themselves: love FOLDER physics|boxes OUT.jsonl [MISTAKE | last-seconds]

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

function love.load(arguments)
  local game, path, mode = require(arguments[1]), arguments[2], arguments[3]
  local recorder = require("satscope_love").new(path, {seconds = mode == "last-seconds" and 2 or nil,
                                                       describe = game.describe})
  game.play(recorder, mode)
  recorder:save()
  love.event.quit()
end
