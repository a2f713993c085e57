# satscope check -- godot --headless --script adapter.gd      (Godot 3: godot3-server -s adapter.gd)
extends SceneTree

# Call your own test here, and return [colliding, normal from A to B, depth], or null for shapes that it does
# not support. A polygon is {"type": "polygon", "vertices": [[x, y], ...]}. This sample knows only circles.
func collide(a, b):
	if a.type != "circle" or b.type != "circle":
		return null
	var apart = Vector2(b.center[0] - a.center[0], b.center[1] - a.center[1])
	var depth = a.radius + b.radius - apart.length()
	return [depth >= 0, apart.normalized() if apart != Vector2.ZERO else Vector2.RIGHT, depth]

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
		var r = collide(query.a, query.b)
		var answer = '"skip": true' if r == null else '"colliding": %s, "normal": [%.9f, %.9f], "depth": %.9f' % [str(r[0]).to_lower(), r[1].x, r[1].y, r[2]]
		print('{"id": %d, %s}' % [query.id, answer])
	quit()
