# A platformer that plays itself. GAME_OUT names the capture, and GAME_MODE is a mistake or "last-seconds".
extends Node2D

const TILE = 32
const LEVEL = [
	"#                  #",
	"#                  #",
	"#                  #",
	"#                  #",
	"#           ---    #",
	"#    /#L           #",
	"####################",
]
# Frames, the way held, and whether they begin with a jump.
const STEPS = [
	[30, 0, false], [34, 1, false], [90, 0, false], [82, 1, false], [60, 0, true], [90, 1, false],
	[45, 1, true], [60, -1, false], [45, -1, true], [30, 0, false],
]

var mode = OS.get_environment("GAME_MODE")
var map = TileMap.new()
var player = Player.new()
var step = 0
var frame = 0


class Player:
	extends KinematicBody2D
	var velocity = Vector2.ZERO


func _ready():
	Satscope.path = OS.get_environment("GAME_OUT")
	Satscope.seconds = 2 if mode == "last-seconds" else 0
	build_map()
	add_body(player, "Zoë the\\hero 勇者", Vector2(60, 150), box(10, 14))
	var coin = add_body(Area2D.new(), "Coin", Vector2(330, 176), box(8, 8))
	coin.collision_layer = 0
	coin.connect("body_entered", self, "collect", [coin])
	add_body(StaticBody2D.new(), "Open door", Vector2(300, 160), box(4, 32)).get_child(0).disabled = true
	player.add_collision_exception_with(add_body(StaticBody2D.new(), "Ghost", Vector2(540, 176), box(16, 16)))
	var ball = CircleShape2D.new()
	ball.radius = 10
	add_body(StaticBody2D.new(), "Shelf", Vector2(100, -40), box(8, 2)).scale = Vector2(-4, 2)
	add_body(RigidBody2D.new(), "Ball", Vector2(100, -70), ball)


func collect(body, coin):
	if body == player:
		coin.queue_free()


func box(half_width, half_height):
	var shape = RectangleShape2D.new()
	shape.extents = Vector2(half_width, half_height)
	return shape


func add_body(body, title, place, shape):
	var collider = CollisionShape2D.new()
	collider.shape = shape
	body.name = title
	body.position = place
	body.add_child(collider)
	add_child(body)
	return body


func build_map():
	var slope = ConvexPolygonShape2D.new()
	slope.points = PoolVector2Array([Vector2(0, TILE), Vector2(TILE, 0), Vector2(TILE, TILE)])
	map.tile_set = TileSet.new()
	map.cell_size = Vector2(TILE, TILE)
	for tile in [[0, box(16, 16), Vector2(16, 16)], [1, box(16, 4), Vector2(16, 4)], [2, slope, Vector2.ZERO]]:
		map.tile_set.create_tile(tile[0])
		map.tile_set.tile_set_texture(tile[0], ImageTexture.new())
		map.tile_set.tile_set_region(tile[0], Rect2(0, 0, TILE, TILE))
		map.tile_set.tile_add_shape(tile[0], tile[1], Transform2D(0, tile[2]), tile[0] == 1)
	for y in LEVEL.size():
		for x in LEVEL[y].length():
			var mark = LEVEL[y][x]
			map.set_cell(x, y, {"#": 0, "-": 1, "/": 2, "L": 2}.get(mark, -1), mark == "L")
	add_child(map)


func _physics_process(delta):
	if step == STEPS.size():
		player.position = Vector2(60, 100)
		Satscope.teleported(player)
		Satscope.call_deferred("save")  # once this frame is recorded
		get_tree().quit()
		return
	if step == 8 and frame == 0:
		map.set_cell(13, 4, -1)
	walk(STEPS[step][1], STEPS[step][2] and frame == 0, delta)
	frame += 1
	if frame == STEPS[step][0]:
		step += 1
		frame = 0


func walk(way, jump, delta):
	player.velocity.x = 180 * way
	player.velocity.y = -530 if jump else player.velocity.y + 1800 * delta
	Satscope.move(player, player.velocity * delta)
	var left = player.move_and_slide(player.velocity, Vector2.UP, mode != "slope-drift", 4, deg2rad(50))
	if mode != "velocity-kept":
		player.velocity = left
