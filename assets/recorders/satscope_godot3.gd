# Records a Godot 3 game for satscope. Save it as satscope.gd, and add it under Project Settings > AutoLoad
# with the name Satscope. It finds every 2D body, area and tile map by itself.
#
# Then run `satscope diagnose run.jsonl`, or watch with `satscope run.jsonl --follow`.
# To have more causes named, call Satscope.move(self, velocity * delta) before move_and_slide().
extends Node

const ONE_FRAME_FIELDS = ["move", "teleported"]
const HALF_PLANE_SIZE = 100000.0
const ELLIPSE_SIDES = 48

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
	_tape.save(other_path if other_path else path)


func _enter_tree():
	pause_mode = PAUSE_MODE_PROCESS  # so that the key works in a paused game
	set_process_priority(1 << 30)  # after the game's own scripts, for the poses that the frame ends with
	var _error = get_tree().connect("node_added", self, "_on_node_added")
	_error = get_tree().connect("node_removed", self, "_on_node_removed")
	_add_branch(get_tree().root)


func _physics_process(delta):
	var down = seconds > 0 and Input.is_key_pressed(key)
	if down and not _key_was_down:
		save()
	_key_was_down = down
	if get_tree().paused:
		return
	if not _tape.header:
		# Rigid bodies are not swept against one another.
		var header = {satscope_capture = 1, y_axis = "down", poses = "final", filter = "either", barriers = "static"}
		header.margin = margin
		_tape.start(header, path, seconds)
	for id in _states:
		if _states[id].node is TileMap:
			_record_map(id, _states[id])
		else:
			_record_body(id, _states[id], delta)
	_told.clear()
	_tape.end_frame(_exceptions(), delta)


func _add_branch(node):
	if node.is_inside_tree():
		_on_node_added(node)
	for child in node.get_children():
		_add_branch(child)


func _on_node_added(node):
	if node is CollisionObject2D or node is TileMap:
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


# Returns how far the node has gone since the frame before.
func _follow(state, place):
	var before = state.get("place", place)
	state.has_moved = state.has_moved or place != before
	state.place = place
	return place.origin - before.origin


func _record_body(id, state, delta):
	var node = state.node
	var place = node.global_transform
	var parts = _parts_of(node)
	if parts.empty() or not _is_finite(place.origin + place.x + place.y):
		_tape.remove(id)
		return
	var step = _follow(state, place)
	var angle = _angle_of(place)
	var fields = {
		name = _printable(node.name),
		type = "kinematic" if state.has_moved or node is KinematicBody2D else "static",
		position = place.origin,
		angle = angle,
		layer = node.collision_layer & 0xffffffff,
		mask = node.collision_mask & 0xffffffff,
	}
	var outline = [_stretch_of(place, angle), parts]
	if not _tape.has(id) or outline != state.outline:
		state.outline = outline
		fields.shapes = _shapes_of(parts, outline[0])
	if node is Area2D:
		fields.sensor = true
	elif node is RigidBody2D:
		_add_rigid_fields(node, fields)
	elif node is StaticBody2D:
		if node.constant_linear_velocity != Vector2.ZERO or state.has("is_conveyor"):
			state.is_conveyor = true
			fields.velocity = node.constant_linear_velocity
	elif node.get("velocity") is Vector2:
		# A script's own `velocity` could mean anything, until the body is seen to move by it.
		if step.length() > 0.5 and (step - node.velocity * delta).length() < 0.02 * step.length():
			state.trusts_velocity = true
		if state.has("trusts_velocity"):
			fields.velocity = node.velocity
	for field in _told.get(id, {}):
		fields[field] = _told[id][field]
	for field in fields.keys():
		if fields[field] is Vector2:
			if _is_finite(fields[field]):
				fields[field] = _point(fields[field])
			else:
				fields.erase(field)
	_tape.put(id, fields)


func _add_rigid_fields(node, fields):
	if node.mode == RigidBody2D.MODE_RIGID or node.mode == RigidBody2D.MODE_CHARACTER:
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
	var holder = map.get_parent() if map.collision_use_parent and map.get_parent() is CollisionObject2D else map
	var _step = _follow(state, place)
	# No signal tells of set_cell(), but the cells as they are saved are quick to compare.
	var content = [place, map.get("tile_data"), map.tile_set, holder.collision_layer, holder.collision_mask]
	if content == state.get("content", []):
		return
	state.content = content
	var angle = _angle_of(place)
	var stretch = _stretch_of(place, angle)
	var cells = {}
	var shapes_by_tile = {}
	for cell in map.get_used_cells():
		var flips = [map.is_cell_transposed(cell.x, cell.y)]
		flips += [map.is_cell_x_flipped(cell.x, cell.y), map.is_cell_y_flipped(cell.x, cell.y)]
		var tile = [map.get_cellv(cell), map.get_cell_autotile_coord(cell.x, cell.y), flips]
		if not shapes_by_tile.has(tile):
			shapes_by_tile[tile] = _shapes_of(_tile_parts(map, tile[0], tile[1], flips), stretch)
		if shapes_by_tile[tile].empty():
			continue
		var cell_id = "%d:%d,%d" % [id, cell.x, cell.y]
		cells[cell_id] = true
		var fields = {
			name = "%s (%d, %d)" % [_printable(map.name), cell.x, cell.y],
			type = "kinematic" if state.has_moved else "static",
			position = _point(place * (map.map_to_world(cell) + _cell_corner(map)).floor()),
			angle = angle,
			layer = holder.collision_layer & 0xffffffff,
			mask = holder.collision_mask & 0xffffffff,
			sensor = holder is Area2D,
			shapes = shapes_by_tile[tile],
		}
		_tape.put(cell_id, fields)
	for cell_id in state.cells:
		if not cells.has(cell_id):
			_tape.remove(cell_id)
	state.cells = cells


# From a cell's origin to the top left of its picture.
func _cell_corner(map):
	if map.mode == TileMap.MODE_ISOMETRIC:
		return Vector2(-map.cell_size.x / 2, 0)
	if map.mode == TileMap.MODE_CUSTOM:
		var axes = map.cell_custom_transform
		return Vector2(min(0, min(axes.x.x, axes.y.x)), min(0, min(axes.x.y, axes.y.y)))
	return Vector2.ZERO


# `flips` is [transposed, x flipped, y flipped].
func _tile_parts(map, tile, subtile, flips):
	var tiles = map.tile_set
	if not tiles or not tile in tiles.get_tiles_ids() or not tiles.tile_get_texture(tile):
		return []  # Godot gives a tile with no texture no collision either
	var is_single = tiles.tile_get_tile_mode(tile) == TileSet.SINGLE_TILE
	var size = tiles.tile_get_region(tile).size if is_single else tiles.autotile_get_size(tile)
	if size == Vector2.ZERO:
		size = tiles.tile_get_texture(tile).get_size()
	var turn = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) if flips[0] else Transform2D.IDENTITY
	var turned_size = turn * size
	var flipped = Vector2(int(flips[1]), int(flips[2]))
	var mirror = Transform2D(Vector2(1 - 2 * flipped.x, 0), Vector2(0, 1 - 2 * flipped.y), flipped * turned_size)
	var shift = Transform2D.IDENTITY
	if map.centered_textures:
		mirror.origin += (map.cell_size - turned_size) / 2
	elif map.compatibility_mode and map.cell_tile_origin == TileMap.TILE_ORIGIN_CENTER:
		shift.origin = map.cell_size / 2
	elif map.compatibility_mode and map.cell_tile_origin == TileMap.TILE_ORIGIN_BOTTOM_LEFT:
		shift.origin.y = map.cell_size.y
	if map.compatibility_mode and not map.centered_textures and flipped != Vector2.ZERO:
		if size.x != size.y or map.cell_tile_origin != TileMap.TILE_ORIGIN_TOP_LEFT:
			push_warning("satscope: flipped tiles of %s may be misplaced, as it is in compatibility mode" % map.name)
	var parts = []
	for entry in tiles.tile_get_shapes(tile):
		if entry.shape and (is_single or entry.autotile_coord == subtile):
			parts.append(_part(entry.shape, mirror * turn * shift * entry.shape_transform, entry.one_way))
	return parts


func _parts_of(node):
	var parts = []
	for holder in node.get_shape_owners():
		if node.is_shape_owner_disabled(holder) or node.shape_owner_get_owner(holder) is TileMap:
			continue
		var one_way = node.is_shape_owner_one_way_collision_enabled(holder) and not node is Area2D
		for i in node.shape_owner_get_shape_count(holder):
			parts.append(_part(node.shape_owner_get_shape(holder, i), node.shape_owner_get_transform(holder), one_way))
	return parts


# A shape as plain values, which compare equal until it is changed.
func _part(shape, place, one_way):
	var outline = []
	if shape is RectangleShape2D:
		var half = shape.extents
		outline = ["polygon", [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]]
	elif shape is CircleShape2D:
		outline = ["round", [Vector2.ZERO, Vector2.ZERO], shape.radius]
	elif shape is CapsuleShape2D:
		outline = ["round", [Vector2(0, -shape.height / 2), Vector2(0, shape.height / 2)], shape.radius]
	elif shape is ConvexPolygonShape2D:
		outline = ["polygon", shape.points]
	elif shape is ConcavePolygonShape2D:
		outline = ["segments", shape.segments]
	elif shape is SegmentShape2D:
		outline = ["segments", [shape.a, shape.b]]
	elif shape is RayShape2D:
		outline = ["segments", [Vector2.ZERO, Vector2(0, shape.length)]]
	elif shape is LineShape2D:
		outline = ["polygon", _half_plane(shape.normal.normalized(), shape.d)]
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
	if outline.empty() or outline[1].size() < 2:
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
		header = to_json(header_fields)
		_seconds = seconds
		if seconds <= 0:
			_file = _open(path)

	func has(id):
		return _now.has(id)

	func put(id, fields):
		if not _now.has(id):
			_now[id] = {}
		for field in fields:
			var text = to_json(fields[field])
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
			_file.seek_end()  # flushes, also in versions that have no flush()
		elif _seconds > 0:
			_kept.append(_frame)
			_kept_seconds += dt
			while _kept.size() > 1 and _kept_seconds - _kept[0].dt >= _seconds:
				_kept_seconds -= _kept[0].dt
				_apply(_kept.pop_front(), _before_kept)
		_frame = {number = _frame.number + 1, bodies = {}, removed = []}

	func save(path):
		var file = null if _kept.empty() else _open(path)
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
		var file = File.new()
		var error = file.open(path, File.WRITE)
		if error != OK:
			push_error("satscope: cannot write %s (error %d)" % [path, error])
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
		var bodies = PoolStringArray()
		for id in frame.bodies:
			var text = '{"id":' + to_json(id)
			for field in frame.bodies[id]:
				text += ',"' + field + '":' + frame.bodies[id][field]
			bodies.append(text + "}")
		var line = '{"frame":%d,"dt":%s,"bodies":[%s]' % [frame.number, to_json(frame.dt), bodies.join(",")]
		for field in ["removed", "ignored"]:
			if not frame[field].empty():
				line += ',"' + field + '":' + to_json(frame[field])
		return line + "}"
