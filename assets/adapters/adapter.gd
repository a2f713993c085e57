# satscope check -- godot --headless --script adapter.gd      (Godot 3: godot3-server -s adapter.gd)
# Call your own code from these functions. Return null for whatever it does not support, and leave out any
# number that it does not give. For more than pairs, add "--ask pairs,rays,sweeps,moves" after "check".
#
# A shape is one of these. Its points are [x, y], which vector() turns into a Vector2.
#   {type = "polygon", vertices}; a box also has min and max
#   {type = "circle", center, radius}   {type = "segment", a, b}   {type = "capsule", a, b, radius}
extends SceneTree

# true or false, or {colliding, normal (from A to B), depth}.
func collide(a, b):
	# For boxes: if a.has("min") and b.has("min"): return rect(a).intersects(rect(b), true)
	# This sample knows only circles.
	if a.type != "circle" or b.type != "circle":
		return null
	var apart = Vector2(b.center[0] - a.center[0], b.center[1] - a.center[1])
	var depth = a.radius + b.radius - apart.length()
	return {colliding = depth >= 0, normal = apart.normalized() if apart != Vector2.ZERO else Vector2.RIGHT, depth = depth}

# true or false, or {hit, fraction (0 to 1), point, normal}.
func cast_ray(from, to, shape):
	return null # your ray test

# The same. The fraction counts lengths of the direction.
func cast_endless_ray(from, direction, shape):
	return null # your endless ray test

# {toi = when A, moving by `move`, first meets B: 0 to 1, or null}.
func sweep(a, move, b):
	return null # your swept test

# A Vector2: how far A gets. An obstacle is a shape, which may have one_way: a direction toward its solid side.
func move_and_slide(a, move, obstacles):
	return null # your mover

func vector(point):
	return Vector2(point[0], point[1])

func rect(box):
	return Rect2(vector(box["min"]), vector(box["max"]) - vector(box["min"]))

func text_of(value):
	if typeof(value) == TYPE_VECTOR2:
		return "[%.9f, %.9f]" % [value.x, value.y]
	if typeof(value) == typeof(0.5):
		return "%.9f" % value
	return "null" if value == null else str(value).to_lower()

func answer_to(query):
	if query.has("move"):
		return move_and_slide(query.a, vector(query.move), query.obstacles)
	if query.has("motion"):
		return sweep(query.a, vector(query.motion.a.translation), query.b)
	if not query.has("ray"):
		return collide(query.a, query.b)
	if query.ray.has("to"):
		return cast_ray(vector(query.ray.from), vector(query.ray.to), query.b)
	return cast_endless_ray(vector(query.ray.from), vector(query.ray.direction), query.b)

func read_line():
	if OS.has_method("read_string_from_stdin"):
		return OS.callv("read_string_from_stdin", [65536] if Engine.get_version_info().hex >= 0x040400 else [])
	var output = []  # early versions cannot read standard input themselves
	OS.callv("execute", ["head", ["-n", "1"], true, output])
	return output[0]

func _init():
	var parser = Expression.new()
	while parser.parse(read_line().strip_edges()) == OK:
		var query = parser.execute()
		var answer = answer_to(query)
		if typeof(answer) != TYPE_DICTIONARY:
			var key = "moved" if query.has("move") else "hit" if query.has("ray") else "toi" if query.has("motion") else "colliding"
			answer = {"skip": true} if answer == null else {key: answer}
		var line = '{"id": %d' % query.id
		for key in answer:
			line += ', "%s": %s' % [key, text_of(answer[key])]
		print(line + "}")
	quit()
