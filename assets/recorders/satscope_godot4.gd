# Records a Godot 4 game for satscope. Save it as satscope.gd, and add it under Project Settings > Autoload
# with the name Satscope. It finds every 2D body, area and tile map by itself.
#
# Then run `satscope diagnose run.jsonl`, or watch with `satscope run.jsonl --follow`.
# To have more causes named, call Satscope.move(self, velocity * delta) before move_and_slide().
#
# This file is written from Godot 4's documentation, and has not been run in the engine.
extends Node

const ONE_FRAME_FIELDS = ["move", "teleported"]
const HALF_PLANE_SIZE = 100000.0
const ELLIPSE_SIDES = 48
# The bits of an alternative tile's id. TileSetAtlasSource names them only from Godot 4.2 on.
const FLIP_H = 1 << 12
const FLIP_V = 1 << 13
const TRANSPOSE = 1 << 14

# Change these here, or from any script before the first physics frame.
var path = "res://run.jsonl"
var seconds = 0.0  # above 0, only the last so many are kept, until `key` or save() writes them
var key = KEY_F9
var margin = 0.4  # Godot's safe margin of 0.08, and the 0.3 by which it lets rigid bodies sink

var _states = {}  # what is remembered of each node, by its instance id
var _told = {}
var _tape = Tape.new()
var _key_was_down = false


# Tells how far the game wants `body` to go in this frame, in the world and before collisions. Calls add up.
func move(body, motion):
	var told = _told_of(body)
	told.move = told.get("move", Vector2.ZERO) + motion


# Tells that `body` was put in its place in this frame, as by a respawn or a door.
func teleported(body):
	_told_of(body).teleported = true


# Writes the seconds that are kept. Without `seconds` all is written already.
func save(other_path = ""):
	_tape.save(other_path if other_path != "" else path)


func _enter_tree():
	process_mode = Node.PROCESS_MODE_ALWAYS  # so that the key works in a paused game
	# After the game's own scripts, for the poses that the frame ends with. Godot 4.0 has only the first.
	process_priority = 1 << 30
	set("process_physics_priority", 1 << 30)
	get_tree().node_added.connect(_on_node_added)
	get_tree().node_removed.connect(_on_node_removed)
	_add_branch(get_tree().root)


func _physics_process(delta):
	var down = seconds > 0 and Input.is_key_pressed(key)
	if down and not _key_was_down:
		save()
	_key_was_down = down
	if get_tree().paused:
		return
	if _tape.header == "":
		# Rigid bodies are not swept against one another.
		var header = {satscope_capture = 1, y_axis = "down", poses = "final", filter = "either", barriers = "static"}
		header.margin = margin
		_tape.start(header, path, seconds)
	for id in _states:
		if _is_map(_states[id].node):
			_record_map(id, _states[id])
		else:
			_record_body(id, _states[id])
	_told.clear()
	_tape.end_frame(_exceptions(), delta)


func _add_branch(node):
	if node.is_inside_tree():
		_on_node_added(node)
	for child in node.get_children():
		_add_branch(child)


# By name, since TileMapLayer is new in Godot 4.3.
func _is_map(node):
	return node.is_class("TileMapLayer") or node.is_class("TileMap")


func _on_node_added(node):
	if node is CollisionObject2D or _is_map(node):
		_states[node.get_instance_id()] = {node = node, has_moved = false, cells = {}, exceptions = []}


func _on_node_removed(node):
	var id = node.get_instance_id()
	if _states.has(id):
		_tape.remove(id)
		for cell_id in _states[id].cells:
			_tape.remove(cell_id)
		_states.erase(id)


func _told_of(body):
	var id = body.get_instance_id()
	if not _told.has(id):
		_told[id] = {}
	return _told[id]


func _follow(state, place):
	state.has_moved = state.has_moved or place != state.get("place", place)
	state.place = place


func _record_body(id, state):
	var node = state.node
	var place = node.global_transform
	var parts = _parts_of(node)
	var is_off = not node.can_process() and node.disable_mode == CollisionObject2D.DISABLE_MODE_REMOVE
	if is_off or parts.is_empty() or not _is_finite(place.origin + place.x + place.y):
		_tape.remove(id)
		return
	_follow(state, place)
	var angle = _angle_of(place)
	var fields = {
		name = _printable(node.name),
		type = "kinematic" if state.has_moved or node is CharacterBody2D else "static",
		position = place.origin,
		angle = angle,
		layer = node.collision_layer,
		mask = node.collision_mask,
	}
	var outline = [_stretch_of(place, angle), parts]
	if not _tape.has(id) or outline != state.outline:
		state.outline = outline
		fields.shapes = _shapes_of(parts, outline[0])
	if node is Area2D:
		fields.sensor = true
		fields.layer = fields.layer if node.monitorable else 0
		fields.mask = fields.mask if node.monitoring else 0
	elif node is RigidBody2D:
		_add_rigid_fields(node, fields)
	elif node is StaticBody2D:
		fields.mask = 0  # in Godot 4 only the mask of the body that moves decides what stops it
		if node.constant_linear_velocity != Vector2.ZERO or state.has("is_conveyor"):
			state.is_conveyor = true
			fields.velocity = node.constant_linear_velocity
	elif node is CharacterBody2D:
		fields.velocity = node.velocity
	fields.merge(_told.get(id, {}), true)
	for field in fields.keys():
		if fields[field] is Vector2:
			if _is_finite(fields[field]):
				fields[field] = _point(fields[field])
			else:
				fields.erase(field)
	_tape.put(id, fields)


func _add_rigid_fields(node, fields):
	if not node.freeze:
		fields.type = "dynamic"
	fields.velocity = node.linear_velocity
	fields.angular_velocity = node.angular_velocity
	fields.asleep = node.sleeping
	fields.bullet = node.continuous_cd != RigidBody2D.CCD_MODE_DISABLED
	var surface = node.physics_material_override
	fields.friction = surface.friction if surface else 1.0
	fields.restitution = surface.bounce if surface else 0.0


func _exceptions():
	var pairs = []
	for id in _states:
		var state = _states[id]
		if not _tape.has(id) or not state.node is PhysicsBody2D:
			continue
		# Godot prints an error each time that it lists a freed body, so such a list is not asked for again.
		if not state.exceptions.has(0):
			state.exceptions = []
			for other in state.node.get_collision_exceptions():
				state.exceptions.append(other.get_instance_id() if other else 0)
		for other_id in state.exceptions:
			if other_id != id and _tape.has(other_id):
				pairs.append([id, other_id])
	return pairs


# Each cell is a body, so that a block that breaks costs one id.
func _record_map(id, state):
	var map = state.node
	var place = map.global_transform
	_follow(state, place)
	# The cells as they are saved are quick to compare.
	var content = [place, map.tile_set]
	var layers = _solid_layers(map)
	for layer in layers:
		content.append(map.get("layer_%d/tile_data" % layer[0] if layer else "tile_map_data"))
	if content == state.get("content", []):
		return
	state.content = content
	var angle = _angle_of(place)
	var stretch = _stretch_of(place, angle)
	var cells = {}
	var shapes_by_tile = {}
	for layer in layers:
		for cell in map.callv("get_used_cells", layer):
			var data = map.callv("get_cell_tile_data", layer + [cell])
			var tile = [data, map.callv("get_cell_alternative_tile", layer + [cell])]
			if not shapes_by_tile.has(tile):
				shapes_by_tile[tile] = _tile_shapes(map.tile_set, data, tile[1], stretch) if data else []
			if shapes_by_tile[tile].is_empty():
				continue
			var cell_id = "%d:%d:%d,%d" % [id, layer[0] if layer else 0, cell.x, cell.y]
			cells[cell_id] = true
			var fields = {
				name = "%s (%d, %d)" % [_printable(map.name), cell.x, cell.y],
				type = "kinematic" if state.has_moved else "static",
				position = _point(place * map.map_to_local(cell)),
				angle = angle,
				mask = 0,
				shapes = shapes_by_tile[tile],
			}
			_tape.put(cell_id, fields)
	for cell_id in state.cells:
		if not cells.has(cell_id):
			_tape.remove(cell_id)
	state.cells = cells


# Each layer as the arguments that select it: its index in a TileMap, and none in a TileMapLayer.
func _solid_layers(map):
	if not map.tile_set:
		return []
	if map.is_class("TileMapLayer"):
		return [[]] if map.enabled and map.collision_enabled else []
	var layers = []
	for layer in map.get_layers_count():
		if map.is_layer_enabled(layer):
			layers.append([layer])
	return layers


func _tile_shapes(tile_set, data, alternative, stretch):
	var turn = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) if alternative & TRANSPOSE else Transform2D()
	turn = turn.scaled(Vector2(-1 if alternative & FLIP_H else 1, -1 if alternative & FLIP_V else 1))
	var shapes = []
	for layer in tile_set.get_physics_layers_count():
		for i in data.get_collision_polygons_count(layer):
			# Only the points are flipped, so a one-way tile is always solid from above.
			var outline = ["polygon", turn * data.get_collision_polygon_points(layer, i)]
			for shape in _shapes_of([[outline, Transform2D(), data.is_collision_polygon_one_way(layer, i)]], stretch):
				shape.layer = tile_set.get_physics_layer_collision_layer(layer)
				shapes.append(shape)
	return shapes


func _parts_of(node):
	var parts = []
	for holder in node.get_shape_owners():
		if node.is_shape_owner_disabled(holder):
			continue
		var one_way = node.is_shape_owner_one_way_collision_enabled(holder) and not node is Area2D
		for i in node.shape_owner_get_shape_count(holder):
			parts.append(_part(node.shape_owner_get_shape(holder, i), node.shape_owner_get_transform(holder), one_way))
	return parts


# A shape as plain values, which compare equal until it is changed.
func _part(shape, place, one_way):
	var outline = []
	if shape is RectangleShape2D:
		var half = shape.size / 2
		outline = ["polygon", [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]]
	elif shape is CircleShape2D:
		outline = ["round", [Vector2.ZERO, Vector2.ZERO], shape.radius]
	elif shape is CapsuleShape2D:
		var end = Vector2(0, shape.height / 2 - shape.radius)
		outline = ["round", [-end, end], shape.radius]
	elif shape is ConvexPolygonShape2D:
		outline = ["polygon", shape.points]
	elif shape is ConcavePolygonShape2D:
		outline = ["segments", shape.segments]
	elif shape is SegmentShape2D:
		outline = ["segments", [shape.a, shape.b]]
	elif shape is SeparationRayShape2D:
		outline = ["segments", [Vector2.ZERO, Vector2(0, shape.length)]]
	elif shape is WorldBoundaryShape2D:
		outline = ["polygon", _half_plane(shape.normal.normalized(), shape.distance)]
	return [outline, place, one_way]


func _half_plane(normal, distance):
	var middle = normal * distance
	var along = Vector2(normal.y, -normal.x) * HALF_PLANE_SIZE
	var behind = -normal * HALF_PLANE_SIZE
	return [middle - along, middle + along, middle + along + behind, middle - along + behind]


func _shapes_of(parts, stretch):
	var shapes = []
	for part in parts:
		var place = stretch * part[1]
		for shape in _placed_shapes(part[0], place):
			if part[2]:
				shape.one_way = _point(-place.y.normalized())
			shapes.append(shape)
	return shapes


func _placed_shapes(outline, place):
	if outline.is_empty() or outline[1].size() < 2:
		return []
	var points = []
	for point in outline[1]:
		points.append(_point(place * point))
	if outline[0] == "polygon":
		return [{type = "polygon", vertices = points}]
	if outline[0] == "round":
		return [_round_shape(outline[1], outline[2], place)]
	var segments = []
	for i in range(0, points.size() - 1, 2):
		segments.append({type = "segment", a = points[i], b = points[i + 1]})
	return segments


func _round_shape(ends, radius, place):
	var factor = place.x.length()
	if abs(place.y.length() - factor) + abs(place.x.normalized().dot(place.y)) < 0.001 * factor:
		if ends[0] == ends[1]:
			return {type = "circle", center = _point(place * ends[0]), radius = radius * factor}
		return {type = "capsule", a = _point(place * ends[0]), b = _point(place * ends[1]), radius = radius * factor}
	var vertices = []
	for i in ELLIPSE_SIDES:
		var outward = Vector2.RIGHT.rotated(TAU * (i + 0.5) / ELLIPSE_SIDES)
		vertices.append(_point(place * (ends[int(outward.y > 0)] + outward * radius)))
	return {type = "polygon", vertices = vertices}


# Taken from the y axis, so that a body that faces left by scale.x = -1 is not upside down.
func _angle_of(place):
	return atan2(-place.y.x, place.y.y)


# The scale, skew and mirroring that are left once the angle is taken out. They are baked into the shapes,
# and rounded, or each turn would change them in their last digit.
func _stretch_of(place, angle):
	var grain = Vector2(0.0001, 0.0001)
	return Transform2D(place.x.rotated(-angle).snapped(grain), place.y.rotated(-angle).snapped(grain), Vector2.ZERO)


func _point(vector):
	return [vector.x, vector.y]


func _is_finite(vector):
	return not is_nan(vector.x + vector.y) and not is_inf(vector.x + vector.y)


# Godot's JSON does not escape every control character.
func _printable(text):
	return str(text).strip_escapes()


# Takes the bodies' fields, and writes what changed at once or keeps the last few seconds of it.
class Tape:
	var header = ""
	var _seconds = 0.0
	var _file = null
	var _now = {}  # each body's fields, as JSON
	var _frame = {number = 0, bodies = {}, removed = []}
	var _kept = []
	var _kept_seconds = 0.0
	var _before_kept = {}

	func start(header_fields, path, seconds):
		header = JSON.stringify(header_fields)
		_seconds = seconds
		if seconds <= 0:
			_file = _open(path)

	func has(id):
		return _now.has(id)

	func put(id, fields):
		if not _now.has(id):
			_now[id] = {}
		for field_name in fields:
			var field = str(field_name)  # in an array, a StringName does not match a String
			var text = JSON.stringify(fields[field_name])
			if field in ONE_FRAME_FIELDS or _now[id].get(field, "") != text:
				_now[id][field] = text
				if not _frame.bodies.has(id):
					_frame.bodies[id] = {}
				_frame.bodies[id][field] = text

	func remove(id):
		if _now.erase(id):
			_frame.removed.append(id)

	func end_frame(ignored, dt):
		_frame.ignored = ignored
		_frame.dt = dt
		if _file:
			_file.store_line(_line(_frame))
			_file.flush()
		elif _seconds > 0:
			_kept.append(_frame)
			_kept_seconds += dt
			while _kept.size() > 1 and _kept_seconds - _kept[0].dt >= _seconds:
				_kept_seconds -= _kept[0].dt
				_apply(_kept.pop_front(), _before_kept)
		_frame = {number = _frame.number + 1, bodies = {}, removed = []}

	func save(path):
		var file = null if _kept.is_empty() else _open(path)
		if not file:
			return
		var whole = _kept[0].duplicate()
		whole.bodies = _before_kept.duplicate(true)
		whole.removed = []
		_apply(_kept[0], whole.bodies)
		file.store_line(_line(whole))
		for i in range(1, _kept.size()):
			file.store_line(_line(_kept[i]))
		file.close()

	func _open(path):
		var file = FileAccess.open(path, FileAccess.WRITE)
		if not file:
			push_error("satscope: cannot write %s: %s" % [path, error_string(FileAccess.get_open_error())])
			return null
		file.store_line(header)
		return file

	func _apply(frame, bodies):
		for id in frame.removed:
			bodies.erase(id)
		for id in frame.bodies:
			if not bodies.has(id):
				bodies[id] = {}
			for field in frame.bodies[id]:
				if not field in ONE_FRAME_FIELDS:
					bodies[id][field] = frame.bodies[id][field]

	func _line(frame):
		var bodies = PackedStringArray()
		for id in frame.bodies:
			var text = '{"id":' + JSON.stringify(id)
			for field in frame.bodies[id]:
				text += ',"' + field + '":' + frame.bodies[id][field]
			bodies.append(text + "}")
		var line = '{"frame":%d,"dt":%s,"bodies":[%s]' % [frame.number, JSON.stringify(frame.dt), ",".join(bodies)]
		for field in ["removed", "ignored"]:
			if not frame[field].is_empty():
				line += ',"' + field + '":' + JSON.stringify(frame[field])
		return line + "}"
