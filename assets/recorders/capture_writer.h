/* Records a game for `satscope diagnose` and satscope's window. C99 or C++. MIT licence.
 *
 * This first part writes the capture. The engine's part follows it, and says how to attach.
 *
 *   satscope_record(path, seconds)         starts. With 0 seconds, each frame is written as it ends.
 *                                          With more, the last so many are kept until satscope_save
 *   satscope_save(recorder, path)          writes what is kept. NULL means the path given at the start
 *   satscope_set_name(recorder, body, s)   names a body, in UTF-8
 *   satscope_stop(recorder)                frees it
 *
 * Every call takes a NULL recorder, and after a failure the game goes on unrecorded. One thread at a time
 * may use a recorder. Numbers are written the same in every locale.
 */
#ifndef SATSCOPE_CAPTURE_WRITER_H
#define SATSCOPE_CAPTURE_WRITER_H

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Names that end in _ are private to the recorders. */

typedef struct {
  char* bytes;
  size_t size, capacity;
} satscope_buffer_;

#define SATSCOPE_LARGEST_ 1e14 /* well within what the reader takes */
#define SATSCOPE_ITEMS_(type, buffer) ((type*)(void*)(buffer).bytes)
#define SATSCOPE_COUNT_(type, buffer) ((buffer).size / sizeof(type))

typedef enum { SATSCOPE_STATIC_, SATSCOPE_KINEMATIC_, SATSCOPE_DYNAMIC_ } satscope_type_;
typedef enum { SATSCOPE_CIRCLE_, SATSCOPE_SEGMENT_, SATSCOPE_POLYGON_ } satscope_outline_kind_;

/* A body as the engine has it at one moment. */
typedef struct {
  satscope_type_ type;
  double x, y, angle, velocity_x, velocity_y, angular_velocity;
  int asleep, bullet;
  const char* name; /* may be NULL */
} satscope_state_;

/* The engine's own handles. Each edge of a chain is a child of its shape. */
typedef struct {
  uint64_t body, shape;
  int child;
} satscope_handle_;

typedef struct {
  satscope_handle_ handle;
  satscope_outline_kind_ kind;
  double radius, friction, restitution;
  uint64_t category, mask;
  int has_shared_group; /* in a group whose members always collide */
  int sensor;
  int one_sided; /* a segment that is solid only on its right */
  /* The writer fills in the rest. */
  size_t first_point, point_count, body_index;
  double left, low, right, high; /* round all that it covered in this step */
} satscope_piece_;

typedef struct {
  uint64_t key;
  long long id;
  satscope_state_ state;
  char* name;
  size_t first_piece, piece_count;
  int teleported, placed_late, travels, turned, renamed, survives;
  double shove; /* how far the game moved it by hand before this step */
  int has_start;
  satscope_state_ start; /* of the next step */
} satscope_tracked_;

/* All the bodies of one frame, in the order of their handles. */
typedef struct {
  satscope_buffer_ bodies, pieces, points;
} satscope_snapshot_;

/* A run of kept frames. Any run may become the first, so each also has its first frame in full. */
typedef struct {
  satscope_buffer_ whole, lines;
  double seconds;
} satscope_reel_;

typedef struct {
  uint64_t key;
  char* text;
} satscope_label_;

typedef struct {
  long long a, b;
} satscope_pair_;

/* All but one of the reels cover the seconds asked for, so a saved file is at most an eighth longer. */
enum { SATSCOPE_REELS_ = 9 };

typedef struct {
  /* The header. Set any of these before the first step; the engine's part fills in the others. */
  int y_down;
  double margin;        /* below 0: the engine's skin */
  const char* barriers; /* "all", "static" or "none" */

  /* The rest is private. */
  char* path;
  FILE* file;
  double seconds, dt;
  int failed, has_warned, is_float, reel;
  long long frame, id_count;
  satscope_snapshot_ now, before;
  satscope_buffer_ header, line, contacts, touching, ignored, labels, scratch;
  satscope_reel_ reels[SATSCOPE_REELS_];
} satscope_recorder;

/* ---- Buffers and JSON ---- */

static inline int satscope_is_on_(const satscope_recorder* r) { return r && !r->failed; }

/* Returns room for `size` more bytes, or NULL. */
static inline void* satscope_grow_(satscope_recorder* r, satscope_buffer_* to, size_t size) {
  if (r->failed || size == 0) return NULL;
  if (to->size + size > to->capacity) {
    const size_t capacity = 2 * (to->size + size);
    char* grown = (char*)realloc(to->bytes, capacity);
    if (!grown) {
      fputs("satscope: out of memory; recording has stopped\n", stderr);
      r->failed = 1;
      return NULL;
    }
    to->bytes = grown;
    to->capacity = capacity;
  }
  to->size += size;
  return to->bytes + to->size - size;
}

static inline void satscope_push_(satscope_recorder* r, satscope_buffer_* to, const void* from, size_t size) {
  void* room = satscope_grow_(r, to, size);
  if (room) memcpy(room, from, size);
}

static inline char* satscope_copy_(const char* text) {
  char* copy = (char*)malloc(strlen(text) + 1);
  return copy ? strcpy(copy, text) : NULL;
}

static inline void satscope_say_(satscope_recorder* r, satscope_buffer_* to, const char* text) {
  satscope_push_(r, to, text, strlen(text));
}

static inline void satscope_say_integer_(satscope_recorder* r, satscope_buffer_* to, const char* before,
                                         long long value) {
  char digits[24];
  snprintf(digits, sizeof digits, "%lld", value);
  satscope_say_(r, to, before);
  satscope_say_(r, to, digits);
}

static inline void satscope_say_number_(satscope_recorder* r, satscope_buffer_* to, const char* before,
                                        double value) {
  char digits[48];
  satscope_say_(r, to, before);
  snprintf(digits, sizeof digits, "%.*g", r->is_float ? 9 : 17, value);
  /* Told from the text, since -ffast-math takes isfinite for granted. */
  if (strpbrk(digits, "nN")) {
    satscope_say_(r, to, "null");
    return;
  }
  /* Whatever stands between the whole part and the fraction is the locale's decimal mark. */
  const size_t whole = strspn(digits, "+-0123456789e");
  const char* fraction = digits + whole + strcspn(digits + whole, "0123456789");
  satscope_push_(r, to, digits, whole);
  if (*fraction) satscope_say_(r, to, ".");
  satscope_say_(r, to, fraction);
}

static inline void satscope_say_point_(satscope_recorder* r, satscope_buffer_* to, const char* before,
                                       double x, double y) {
  satscope_say_(r, to, before);
  satscope_say_number_(r, to, "[", x);
  satscope_say_number_(r, to, ",", y);
  satscope_say_(r, to, "]");
}

static inline void satscope_say_string_(satscope_recorder* r, satscope_buffer_* to, const char* before,
                                        const char* text) {
  satscope_say_(r, to, before);
  satscope_say_(r, to, "\"");
  for (; *text; ++text) {
    char spelling[8] = {*text, 0};
    if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
      snprintf(spelling, sizeof spelling, "\\u%04x", (unsigned char)*text);
    satscope_say_(r, to, spelling);
  }
  satscope_say_(r, to, "\"");
}

/* Goes before an item of the list that is being written. */
static inline const char* satscope_comma_(const satscope_buffer_* to) {
  return to->size == 0 || to->bytes[to->size - 1] == '[' ? "" : ",";
}

/* Ends a list that `opening` began, or takes the opening back if nothing came after it. */
static inline void satscope_end_list_(satscope_recorder* r, satscope_buffer_* to, const char* opening) {
  if (r->failed) return;
  if (*satscope_comma_(to)) {
    satscope_say_(r, to, "]");
  } else {
    to->size -= strlen(opening);
  }
}

static inline int satscope_write_(FILE* file, const satscope_buffer_* text, size_t from) {
  return from == text->size || fwrite(text->bytes + from, 1, text->size - from, file) == text->size - from;
}

/* ---- Finding things ---- */

#define SATSCOPE_ORDER_(a, b) (((a) > (b)) - ((a) < (b)))

/* A tracked body begins with its key, and a piece with its handle. */
static inline int satscope_by_key_(const void* a, const void* b) {
  return SATSCOPE_ORDER_(*(const uint64_t*)a, *(const uint64_t*)b);
}

static inline int satscope_by_handle_(const void* first, const void* second) {
  const satscope_handle_ *a = (const satscope_handle_*)first, *b = (const satscope_handle_*)second;
  if (a->body != b->body) return SATSCOPE_ORDER_(a->body, b->body);
  return a->shape != b->shape ? SATSCOPE_ORDER_(a->shape, b->shape) : SATSCOPE_ORDER_(a->child, b->child);
}

static inline int satscope_by_ids_(const void* first, const void* second) {
  const satscope_pair_ *a = (const satscope_pair_*)first, *b = (const satscope_pair_*)second;
  return a->a != b->a ? SATSCOPE_ORDER_(a->a, b->a) : SATSCOPE_ORDER_(a->b, b->b);
}

static inline int satscope_by_left_(const void* a, const void* b) {
  return SATSCOPE_ORDER_((*(const satscope_piece_* const*)a)->left,
                         (*(const satscope_piece_* const*)b)->left);
}

typedef int satscope_comparison_(const void*, const void*);

static inline void satscope_sort_(satscope_buffer_* items, size_t size, satscope_comparison_* compare) {
  if (items->size) qsort(items->bytes, items->size / size, size, compare);
}

static inline void* satscope_find_(const satscope_buffer_* items, size_t size, const void* key,
                                   satscope_comparison_* compare) {
  return items->size ? bsearch(key, items->bytes, items->size / size, size, compare) : NULL;
}

static inline satscope_tracked_* satscope_find_body_(const satscope_snapshot_* in, uint64_t key) {
  return (satscope_tracked_*)satscope_find_(&in->bodies, sizeof(satscope_tracked_), &key, satscope_by_key_);
}

static inline satscope_tracked_* satscope_owner_(const satscope_recorder* r, const satscope_piece_* piece) {
  return SATSCOPE_ITEMS_(satscope_tracked_, r->now.bodies) + piece->body_index;
}

static inline satscope_pair_ satscope_pair_of_(const satscope_recorder* r, const satscope_piece_* a,
                                               const satscope_piece_* b) {
  const long long first = satscope_owner_(r, a)->id, second = satscope_owner_(r, b)->id;
  const satscope_pair_ pair = {first < second ? first : second, first < second ? second : first};
  return pair;
}

/* Layers have 32 bits and no groups. Higher bits fold onto lower ones, and a group that always collides
 * gets the top one. That lets in too much, and the engine's `meets` takes the excess back. */
static inline uint32_t satscope_layers_(const satscope_piece_* piece, uint64_t bits) {
  return (uint32_t)(bits | bits >> 32) | (piece->has_shared_group ? 0x80000000U : 0);
}

/* ---- Bodies as JSON ---- */

static inline const double* satscope_points_(const satscope_snapshot_* in, const satscope_piece_* piece) {
  return SATSCOPE_ITEMS_(double, in->points) + 2 * piece->first_point;
}

/* A capture has no rounded polygon, so each corner becomes an arc. The points run counter-clockwise. */
static inline void satscope_say_polygon_(satscope_recorder* r, satscope_buffer_* to, const double* xy,
                                         size_t count, double radius) {
  const double full_turn = 6.283185307179586, longest_step = full_turn / 64;
  satscope_say_(r, to, "{\"type\":\"polygon\",\"vertices\":[");
  for (size_t i = 0; i < count; ++i) {
    const double *last = xy + 2 * ((i + count - 1) % count), *at = xy + 2 * i,
                 *next = xy + 2 * ((i + 1) % count);
    const double from = atan2(last[0] - at[0], at[1] - last[1]);
    double turn = remainder(atan2(at[0] - next[0], next[1] - at[1]) - from, full_turn);
    if (turn < -full_turn / 4) turn += full_turn; /* the end of a flat polygon */
    const int steps = radius > 0 && turn > 0 ? (int)ceil(turn / longest_step) : 0;
    for (int step = 0; step <= steps; ++step) {
      const double angle = steps ? from + turn * step / steps : from;
      satscope_say_point_(r, to, satscope_comma_(to), at[0] + radius * cos(angle),
                          at[1] + radius * sin(angle));
    }
  }
  satscope_say_(r, to, "]");
}

static inline void satscope_say_shape_(satscope_recorder* r, satscope_buffer_* to,
                                       const satscope_piece_* piece) {
  const double* xy = satscope_points_(&r->now, piece);
  const uint32_t layer = satscope_layers_(piece, piece->category),
                 mask = satscope_layers_(piece, piece->mask);
  satscope_say_(r, to, satscope_comma_(to));
  if (piece->kind == SATSCOPE_POLYGON_) {
    satscope_say_polygon_(r, to, xy, piece->point_count, piece->radius);
  } else if (piece->kind == SATSCOPE_CIRCLE_) {
    satscope_say_point_(r, to, "{\"type\":\"circle\",\"center\":", xy[0], xy[1]);
    satscope_say_number_(r, to, ",\"radius\":", piece->radius);
  } else {
    const double dx = xy[2] - xy[0], dy = xy[3] - xy[1], length = hypot(dx, dy);
    satscope_say_string_(r, to, "{\"type\":", piece->radius > 0 ? "capsule" : "segment");
    satscope_say_point_(r, to, ",\"a\":", xy[0], xy[1]);
    satscope_say_point_(r, to, ",\"b\":", xy[2], xy[3]);
    if (piece->radius > 0) satscope_say_number_(r, to, ",\"radius\":", piece->radius);
    if (piece->one_sided && length > 0)
      satscope_say_point_(r, to, ",\"one_way\":", dy / length, -dx / length);
  }
  if (piece->sensor) satscope_say_(r, to, ",\"sensor\":true");
  if (layer != 1) satscope_say_integer_(r, to, ",\"layer\":", layer);
  if (mask != UINT32_MAX) satscope_say_integer_(r, to, ",\"mask\":", mask);
  satscope_say_number_(r, to, ",\"friction\":", piece->friction);
  if (piece->restitution > 0) satscope_say_number_(r, to, ",\"restitution\":", piece->restitution);
  satscope_say_(r, to, "}");
}

static inline int satscope_same_shapes_(const satscope_recorder* r, const satscope_tracked_* body,
                                        const satscope_tracked_* old) {
  if (body->piece_count != old->piece_count) return 0;
  for (size_t i = 0; i < body->piece_count; ++i) {
    const satscope_piece_* a = SATSCOPE_ITEMS_(satscope_piece_, r->now.pieces) + body->first_piece + i;
    const satscope_piece_* b = SATSCOPE_ITEMS_(satscope_piece_, r->before.pieces) + old->first_piece + i;
    const int same = a->kind == b->kind && a->radius == b->radius && a->friction == b->friction &&
                     a->restitution == b->restitution && a->category == b->category && a->mask == b->mask &&
                     a->has_shared_group == b->has_shared_group && a->sensor == b->sensor &&
                     a->one_sided == b->one_sided && a->point_count == b->point_count;
    if (!same || memcmp(satscope_points_(&r->now, a), satscope_points_(&r->before, b),
                        2 * a->point_count * sizeof(double)) != 0)
      return 0;
  }
  return 1;
}

/* Writes what differs from `old`, or all of the body if that is NULL. */
static inline void satscope_say_body_(satscope_recorder* r, satscope_buffer_* to,
                                      const satscope_tracked_* body, const satscope_tracked_* old) {
  static const char* const types[] = {"static", "kinematic", "dynamic"};
  static const satscope_state_ defaults = {SATSCOPE_DYNAMIC_, 0, 0, 0, 0, 0, 0, 0, 0, NULL};
  const satscope_state_ *is = &body->state, *was = old ? &old->state : &defaults;
  const size_t start = to->size;
  satscope_say_(r, to, satscope_comma_(to));
  satscope_say_integer_(r, to, "{\"id\":", body->id);
  const size_t unchanged = to->size;
  if (body->name && (!old || body->renamed)) satscope_say_string_(r, to, ",\"name\":", body->name);
  if (is->type != was->type) satscope_say_string_(r, to, ",\"type\":", types[is->type]);
  if (is->x != was->x || is->y != was->y) satscope_say_point_(r, to, ",\"position\":", is->x, is->y);
  if (is->angle != was->angle) satscope_say_number_(r, to, ",\"angle\":", is->angle);
  if (is->velocity_x != was->velocity_x || is->velocity_y != was->velocity_y)
    satscope_say_point_(r, to, ",\"velocity\":", is->velocity_x, is->velocity_y);
  if (is->angular_velocity != was->angular_velocity)
    satscope_say_number_(r, to, ",\"angular_velocity\":", is->angular_velocity);
  if (is->asleep != was->asleep) satscope_say_(r, to, is->asleep ? ",\"asleep\":true" : ",\"asleep\":false");
  if (is->bullet != was->bullet) satscope_say_(r, to, is->bullet ? ",\"bullet\":true" : ",\"bullet\":false");
  if (old && body->teleported) satscope_say_(r, to, ",\"teleported\":true");
  if (!old || !satscope_same_shapes_(r, body, old)) {
    satscope_say_(r, to, ",\"shapes\":[");
    for (size_t i = 0; i < body->piece_count; ++i)
      satscope_say_shape_(r, to, SATSCOPE_ITEMS_(satscope_piece_, r->now.pieces) + body->first_piece + i);
    satscope_say_(r, to, "]");
  }
  if (to->size == unchanged) {
    to->size = start;
  } else {
    satscope_say_(r, to, "}");
  }
}

static inline void satscope_say_frame_(satscope_recorder* r, satscope_buffer_* to, int in_full) {
  const satscope_tracked_* old = SATSCOPE_ITEMS_(satscope_tracked_, r->before.bodies);
  const satscope_tracked_* bodies = SATSCOPE_ITEMS_(satscope_tracked_, r->now.bodies);
  const satscope_pair_* ignored = SATSCOPE_ITEMS_(satscope_pair_, r->ignored);
  satscope_say_integer_(r, to, "{\"frame\":", r->frame);
  satscope_say_number_(r, to, ",\"dt\":", r->dt);

  satscope_say_(r, to, ",\"removed\":[");
  for (size_t i = 0; !in_full && i < SATSCOPE_COUNT_(satscope_tracked_, r->before.bodies); ++i)
    if (!old[i].survives) satscope_say_integer_(r, to, satscope_comma_(to), old[i].id);
  satscope_end_list_(r, to, ",\"removed\":[");

  satscope_say_(r, to, ",\"bodies\":[");
  for (size_t i = 0; i < SATSCOPE_COUNT_(satscope_tracked_, r->now.bodies); ++i)
    satscope_say_body_(r, to, &bodies[i], in_full ? NULL : satscope_find_body_(&r->before, bodies[i].key));
  satscope_end_list_(r, to, ",\"bodies\":[");

  satscope_say_(r, to, ",\"ignored\":[");
  for (size_t i = 0; i < SATSCOPE_COUNT_(satscope_pair_, r->ignored); ++i) {
    if (i > 0 && satscope_by_ids_(&ignored[i - 1], &ignored[i]) == 0) continue;
    satscope_say_integer_(r, to, i > 0 ? ",[" : "[", ignored[i].a);
    satscope_say_integer_(r, to, ",", ignored[i].b);
    satscope_say_(r, to, "]");
  }
  satscope_end_list_(r, to, ",\"ignored\":[");

  satscope_say_(r, to, ",\"contacts\":[");
  satscope_push_(r, to, r->contacts.bytes, r->contacts.size);
  satscope_say_(r, to, "]}\n");
}

/* ---- For the engine's part, in the order of use ---- */

/* Before the step, for each body. It shows what the game has done to it by hand. */
static inline void satscope_note_start_(satscope_recorder* r, uint64_t key, satscope_state_ state) {
  satscope_tracked_* body = satscope_find_body_(&r->now, key);
  if (!body) return;
  body->has_start = 1;
  body->start = state;
}

/* After the step. Returns 0 if there is nothing to record. */
static inline int satscope_begin_frame_(satscope_recorder* r, double dt, double skin, const char* barriers,
                                        int is_float) {
  if (!satscope_is_on_(r) || !(dt > 0)) return 0;
  if (r->frame == 0) {
    r->is_float = is_float;
    if (r->margin < 0) r->margin = skin;
    satscope_say_(r, &r->header, "{\"satscope_capture\":1,\"poses\":\"final\"");
    satscope_say_string_(r, &r->header, ",\"y_axis\":", r->y_down ? "down" : "up");
    satscope_say_number_(r, &r->header, ",\"margin\":", r->margin);
    satscope_say_string_(r, &r->header, ",\"barriers\":", r->barriers ? r->barriers : barriers);
    satscope_say_(r, &r->header, "}\n");
  }
  const satscope_snapshot_ spare = r->before;
  r->before = r->now;
  r->now = spare;
  r->now.bodies.size = r->now.pieces.size = r->now.points.size = 0;
  r->contacts.size = r->touching.size = r->ignored.size = 0;
  r->dt = dt;
  return 1;
}

static inline satscope_piece_ satscope_new_piece_(satscope_handle_ handle) {
  satscope_piece_ piece;
  memset(&piece, 0, sizeof piece);
  piece.handle = handle;
  return piece;
}

/* Every shape of the world, in any order, each followed by its points in its body's frame. */
static inline void satscope_add_piece_(satscope_recorder* r, satscope_piece_ piece,
                                       satscope_outline_kind_ kind, double radius) {
  piece.kind = kind;
  piece.radius = radius;
  piece.friction = fmin(fmax(piece.friction, 0), SATSCOPE_LARGEST_);
  piece.restitution = fmin(fmax(piece.restitution, 0), SATSCOPE_LARGEST_);
  piece.first_point = SATSCOPE_COUNT_(double, r->now.points) / 2;
  satscope_push_(r, &r->now.pieces, &piece, sizeof piece);
}

static inline void satscope_add_point_(satscope_recorder* r, double x, double y) {
  const double xy[2] = {x, y};
  satscope_push_(r, &r->now.points, xy, sizeof xy);
  if (r->failed) return;
  ++SATSCOPE_ITEMS_(satscope_piece_, r->now.pieces)[SATSCOPE_COUNT_(satscope_piece_, r->now.pieces) - 1]
        .point_count;
}

/* Sets each piece's box at the body's pose. Returns the longest side of any. */
static inline double satscope_place_pieces_(satscope_recorder* r, const satscope_tracked_* body) {
  const double c = cos(body->state.angle), s = sin(body->state.angle);
  double size = 0;
  for (size_t i = 0; i < body->piece_count; ++i) {
    satscope_piece_* piece = SATSCOPE_ITEMS_(satscope_piece_, r->now.pieces) + body->first_piece + i;
    const double *xy = satscope_points_(&r->now, piece), reach = piece->radius + r->margin;
    for (size_t k = 0; k < piece->point_count; ++k, xy += 2) {
      const double x = body->state.x + c * xy[0] - s * xy[1], y = body->state.y + s * xy[0] + c * xy[1];
      if (k == 0 || x - reach < piece->left) piece->left = x - reach;
      if (k == 0 || x + reach > piece->right) piece->right = x + reach;
      if (k == 0 || y - reach < piece->low) piece->low = y - reach;
      if (k == 0 || y + reach > piece->high) piece->high = y + reach;
    }
    size = fmax(size, fmax(piece->right - piece->left, piece->high - piece->low));
  }
  return size;
}

/* Works out how a body came from where it was: by the step, by a walk of the game's making, or by a jump. */
static inline void satscope_follow_(satscope_recorder* r, satscope_tracked_* body,
                                    const satscope_tracked_* old, double size) {
  /* A game that walks a body by setting its position does so in like steps. A longer one is a jump. */
  const double jump_ratio = 4;
  satscope_state_* is = &body->state;
  const satscope_state_ *was = &old->state, *start = old->has_start ? &old->start : was;
  const double speed =
      fmax(hypot(start->velocity_x, start->velocity_y), hypot(is->velocity_x, is->velocity_y));
  /* A callback may place a body after the step's tests, whose contacts then say nothing of where it is.
   * That shows as more travel than its speed allows. */
  body->placed_late = hypot(is->x - start->x, is->y - start->y) > 2 * speed * r->dt + size;
  const int is_static = is->type == SATSCOPE_STATIC_;
  const satscope_state_* placed = is_static || body->placed_late ? is : start;
  body->shove = hypot(placed->x - was->x, placed->y - was->y);
  body->teleported = body->shove > jump_ratio * old->shove;
  body->turned = is->angle != was->angle;
  body->travels =
      is_static && (old->travels || (body->shove > 0 && !body->teleported) || (body->turned && old->turned));
  if (body->travels) is->type = SATSCOPE_KINEMATIC_;
  /* A body that wakes during a step has missed that step's tests. */
  if (old->has_start && start->asleep) is->asleep = 1;

  const double dx = body->teleported ? 0 : was->x - is->x, dy = body->teleported ? 0 : was->y - is->y;
  for (size_t i = 0; i < body->piece_count; ++i) {
    satscope_piece_* piece = SATSCOPE_ITEMS_(satscope_piece_, r->now.pieces) + body->first_piece + i;
    *(dx < 0 ? &piece->left : &piece->right) += dx;
    *(dy < 0 ? &piece->low : &piece->high) += dy;
  }
}

static inline void satscope_rename_(satscope_tracked_* body, const char* name) {
  if (!name || strcmp(name, body->name ? body->name : "") == 0) return;
  free(body->name);
  body->name = satscope_copy_(name);
  body->renamed = 1;
}

/* One NaN would make the whole capture unreadable, so such a body counts as removed. */
static inline void satscope_drop_lost_bodies_(satscope_recorder* r,
                                              satscope_state_ (*state_of)(uint64_t body)) {
  satscope_piece_* pieces = SATSCOPE_ITEMS_(satscope_piece_, r->now.pieces);
  size_t kept = 0;
  for (size_t i = 0; i < SATSCOPE_COUNT_(satscope_piece_, r->now.pieces); ++i) {
    const satscope_state_ is = state_of(pieces[i].handle.body);
    if (fabs(is.x) + fabs(is.y) + fabs(is.angle) + fabs(is.velocity_x) + fabs(is.velocity_y) +
            fabs(is.angular_velocity) <=
        SATSCOPE_LARGEST_) {
      pieces[kept++] = pieces[i];
    } else if (!r->has_warned) {
      fprintf(stderr, "satscope: in frame %lld, a body's motion is not finite; it is left out\n", r->frame);
      r->has_warned = 1;
    }
  }
  r->now.pieces.size = kept * sizeof *pieces;
}

/* Gathers the pieces into bodies, and asks the engine for the state of each. */
static inline void satscope_add_bodies_(satscope_recorder* r, satscope_state_ (*state_of)(uint64_t body)) {
  satscope_drop_lost_bodies_(r, state_of);
  satscope_piece_* pieces = SATSCOPE_ITEMS_(satscope_piece_, r->now.pieces);
  const size_t count = SATSCOPE_COUNT_(satscope_piece_, r->now.pieces);
  satscope_sort_(&r->now.pieces, sizeof *pieces, satscope_by_handle_);
  for (size_t i = 0; i < count;) {
    const size_t index = SATSCOPE_COUNT_(satscope_tracked_, r->now.bodies);
    satscope_tracked_* body = (satscope_tracked_*)satscope_grow_(r, &r->now.bodies, sizeof *body);
    if (!body) return;
    memset(body, 0, sizeof *body);
    body->key = pieces[i].handle.body;
    body->state = state_of(body->key);
    for (body->first_piece = i; i < count && pieces[i].handle.body == body->key; ++i)
      pieces[i].body_index = index;
    body->piece_count = i - body->first_piece;

    const double size = satscope_place_pieces_(r, body);
    satscope_tracked_* old = satscope_find_body_(&r->before, body->key);
    body->id = old ? old->id : ++r->id_count;
    if (old) {
      satscope_follow_(r, body, old, size);
      body->name = old->name;
      old->name = NULL;
      old->survives = 1;
    }
    satscope_rename_(body, body->state.name);
  }
  for (size_t i = 0; i < SATSCOPE_COUNT_(satscope_label_, r->labels); ++i) {
    const satscope_label_ label = SATSCOPE_ITEMS_(satscope_label_, r->labels)[i];
    satscope_tracked_* body = satscope_find_body_(&r->now, label.key);
    if (body) satscope_rename_(body, label.text);
    free(label.text);
  }
  r->labels.size = 0;
}

/* What the engine found between two pieces. The normal runs from a to b. A sensor has no points. */
typedef struct {
  satscope_handle_ a, b;
  double normal_x, normal_y, depth;
  int point_count;
  double points[2][2];
} satscope_touch_;

static inline satscope_touch_ satscope_new_touch_(satscope_handle_ a, satscope_handle_ b) {
  const satscope_touch_ touch = {a, b, 0, 0, 0, 0, {{0, 0}, {0, 0}}};
  return touch;
}

static inline void satscope_touch_at_(satscope_touch_* touch, double x, double y, double depth) {
  if (touch->point_count == 0 || depth > touch->depth) touch->depth = depth;
  touch->points[touch->point_count][0] = x;
  touch->points[touch->point_count++][1] = y;
}

static inline void satscope_add_touch_(satscope_recorder* r, const satscope_touch_* touch) {
  static const char* const shape_keys[] = {",\"shape_a\":", ",\"shape_b\":"};
  satscope_buffer_* to = &r->contacts;
  const satscope_piece_* pieces[2];
  for (int side = 0; side < 2; ++side) {
    pieces[side] = (const satscope_piece_*)satscope_find_(&r->now.pieces, sizeof(satscope_piece_),
                                                          side ? &touch->b : &touch->a, satscope_by_handle_);
    if (r->failed || !pieces[side] || satscope_owner_(r, pieces[side])->placed_late) return;
  }
  const satscope_pair_ pair = satscope_pair_of_(r, pieces[0], pieces[1]);
  satscope_push_(r, &r->touching, &pair, sizeof pair);
  satscope_say_(r, to, satscope_comma_(to));
  for (int side = 0; side < 2; ++side) {
    const satscope_tracked_* body = satscope_owner_(r, pieces[side]);
    const satscope_piece_* first = SATSCOPE_ITEMS_(satscope_piece_, r->now.pieces) + body->first_piece;
    satscope_say_integer_(r, to, side ? ",\"b\":" : "{\"a\":", body->id);
    if (body->piece_count > 1) satscope_say_integer_(r, to, shape_keys[side], pieces[side] - first);
  }
  if (touch->point_count > 0) {
    satscope_say_point_(r, to, ",\"normal\":", touch->normal_x, touch->normal_y);
    satscope_say_number_(r, to, ",\"depth\":", touch->depth);
    for (int i = 0; i < touch->point_count; ++i)
      satscope_say_point_(r, to, i ? "," : ",\"points\":[", touch->points[i][0], touch->points[i][1]);
    satscope_say_(r, to, "]");
  }
  satscope_say_(r, to, "}");
}

/* What the engine does with two pieces that are near each other. */
typedef enum {
  SATSCOPE_TESTS_,
  SATSCOPE_SKIPS_,
  SATSCOPE_MAY_REFUSE_ /* a callback has a say, and only the contacts show what it said */
} satscope_meeting_;

typedef satscope_meeting_ satscope_meets_(satscope_recorder* r, const satscope_piece_* a,
                                          const satscope_piece_* b);

/* Lists the pairs that the layers allow and the engine skips. Only near ones matter: sweep and prune. */
static inline void satscope_find_ignored_(satscope_recorder* r, satscope_meets_* meets) {
  const size_t count = SATSCOPE_COUNT_(satscope_piece_, r->now.pieces);
  const size_t touching = SATSCOPE_COUNT_(satscope_pair_, r->touching);
  r->scratch.size = 0;
  const satscope_piece_** order =
      (const satscope_piece_**)satscope_grow_(r, &r->scratch, count * sizeof *order);
  if (!order) return;
  for (size_t i = 0; i < count; ++i) order[i] = SATSCOPE_ITEMS_(satscope_piece_, r->now.pieces) + i;
  satscope_sort_(&r->scratch, sizeof *order, satscope_by_left_);
  satscope_sort_(&r->touching, sizeof(satscope_pair_), satscope_by_ids_);
  for (size_t i = 0; i < count; ++i) {
    for (size_t k = i + 1; k < count && order[k]->left <= order[i]->right; ++k) {
      const satscope_piece_ *a = order[i], *b = order[k];
      if (a->low > b->high || b->low > a->high || a->body_index == b->body_index) continue;
      if (satscope_owner_(r, a)->state.type == SATSCOPE_STATIC_ &&
          satscope_owner_(r, b)->state.type == SATSCOPE_STATIC_)
        continue;
      if (!(satscope_layers_(a, a->category) & satscope_layers_(b, b->mask)) ||
          !(satscope_layers_(b, b->category) & satscope_layers_(a, a->mask)))
        continue;
      const int is_untested = satscope_owner_(r, a)->placed_late || satscope_owner_(r, b)->placed_late;
      const satscope_meeting_ meeting = is_untested ? SATSCOPE_SKIPS_ : meets(r, a, b);
      const satscope_pair_ pair = satscope_pair_of_(r, a, b);
      if (meeting == SATSCOPE_TESTS_) continue;
      /* `meets` may add contacts, so only those from before it are in order. */
      if (meeting == SATSCOPE_MAY_REFUSE_ && touching > 0 &&
          bsearch(&pair, r->touching.bytes, touching, sizeof pair, satscope_by_ids_))
        continue;
      satscope_push_(r, &r->ignored, &pair, sizeof pair);
    }
  }
  satscope_sort_(&r->ignored, sizeof(satscope_pair_), satscope_by_ids_);
}

static inline void satscope_keep_frame_(satscope_recorder* r) {
  satscope_reel_* reel = &r->reels[r->reel];
  if (reel->seconds >= r->seconds / (SATSCOPE_REELS_ - 1)) {
    r->reel = (r->reel + 1) % SATSCOPE_REELS_;
    reel = &r->reels[r->reel];
    reel->whole.size = reel->lines.size = 0;
    reel->seconds = 0;
  }
  if (reel->whole.size == 0) satscope_say_frame_(r, &reel->whole, 1);
  satscope_say_frame_(r, &reel->lines, 0);
  reel->seconds += r->dt;
}

static inline void satscope_stream_frame_(satscope_recorder* r) {
  r->line.size = 0;
  if (r->frame == 0) satscope_push_(r, &r->line, r->header.bytes, r->header.size);
  satscope_say_frame_(r, &r->line, 0);
  /* Flushed, so that --follow sees it, and a crash loses at most one line. */
  if (r->failed || (satscope_write_(r->file, &r->line, 0) && fflush(r->file) == 0)) return;
  fprintf(stderr, "satscope: cannot write %s; recording has stopped\n", r->path);
  r->failed = 1;
}

static inline void satscope_free_names_(satscope_snapshot_* snapshot) {
  for (size_t i = 0; i < SATSCOPE_COUNT_(satscope_tracked_, snapshot->bodies); ++i) {
    satscope_tracked_* body = SATSCOPE_ITEMS_(satscope_tracked_, snapshot->bodies) + i;
    free(body->name);
    body->name = NULL;
  }
}

static inline void satscope_finish_frame_(satscope_recorder* r, satscope_meets_* meets) {
  satscope_find_ignored_(r, meets);
  if (!r->failed) (r->file ? satscope_stream_frame_ : satscope_keep_frame_)(r);
  satscope_free_names_(&r->before);
  ++r->frame;
}

/* ---- For the game ---- */

static inline void satscope_stop(satscope_recorder* r) {
  if (!r) return;
  satscope_buffer_* const buffers[] = {
      &r->now.bodies,    &r->now.pieces, &r->now.points, &r->before.bodies, &r->before.pieces,
      &r->before.points, &r->header,     &r->line,       &r->contacts,      &r->touching,
      &r->ignored,       &r->labels,     &r->scratch};
  if (r->file) fclose(r->file);
  satscope_free_names_(&r->now);
  for (size_t i = 0; i < SATSCOPE_COUNT_(satscope_label_, r->labels); ++i)
    free(SATSCOPE_ITEMS_(satscope_label_, r->labels)[i].text);
  for (size_t i = 0; i < sizeof buffers / sizeof buffers[0]; ++i) free(buffers[i]->bytes);
  for (int i = 0; i < SATSCOPE_REELS_; ++i) {
    free(r->reels[i].whole.bytes);
    free(r->reels[i].lines.bytes);
  }
  free(r->path);
  free(r);
}

/* Returns NULL, and says so on standard error, if the file cannot be written. */
static inline satscope_recorder* satscope_record(const char* path, double seconds) {
  satscope_recorder* r = (satscope_recorder*)calloc(1, sizeof *r);
  if (r) {
    r->margin = -1;
    r->seconds = seconds;
    r->path = satscope_copy_(path);
    r->file = seconds > 0 ? NULL : fopen(path, "wb");
    if (r->path && (seconds > 0 || r->file)) return r;
  }
  fprintf(stderr, "satscope: cannot write %s\n", path);
  satscope_stop(r);
  return NULL;
}

/* Recording goes on. Returns 0 if nothing is kept, or the file cannot be written. */
static inline int satscope_save(const satscope_recorder* r, const char* path) {
  if (!satscope_is_on_(r) || r->file || r->frame == 0) return 0;
  if (!path) path = r->path;
  FILE* file = fopen(path, "wb");
  int ok = file && satscope_write_(file, &r->header, 0), is_first = 1;
  for (int age = 1; ok && age <= SATSCOPE_REELS_; ++age) {
    const satscope_reel_* reel = &r->reels[(r->reel + age) % SATSCOPE_REELS_];
    size_t from = 0;
    if (reel->lines.size == 0) continue;
    if (is_first) {
      ok = satscope_write_(file, &reel->whole, 0);
      while (reel->lines.bytes[from++] != '\n') continue;
    }
    ok = ok && satscope_write_(file, &reel->lines, from);
    is_first = 0;
  }
  if (file && fclose(file) != 0) ok = 0;
  if (!ok) fprintf(stderr, "satscope: cannot write %s\n", path);
  return ok;
}

/* `body` is the engine's pointer. Box2D 3 has b2Body_SetName in place of this. */
static inline void satscope_set_name(satscope_recorder* r, const void* body, const char* name) {
  if (!satscope_is_on_(r) || !name) return;
  satscope_label_* label = (satscope_label_*)satscope_grow_(r, &r->labels, sizeof *label);
  if (!label) return;
  label->key = (uintptr_t)body;
  label->text = satscope_copy_(name);
}

#endif
