/* satscope_capture.h: records a game's bodies and contacts for `satscope diagnose` and the window.
 *
 * C99 or C++, with nothing to link. MIT licence.
 *
 *   satscope_capture capture;
 *   satscope_open(&capture, "run.jsonl", NULL);
 *
 *   // Each frame, with the poses at which the collision tests ran, or those that it ended with:
 *   satscope_body(&capture, id, SATSCOPE_DYNAMIC, x, y, angle);
 *   satscope_circle(&capture, 0, 0, radius);              // shapes are needed only once
 *   satscope_contact(&capture, id_a, id_b, nx, ny, depth);
 *   satscope_end_frame(&capture, dt);
 *
 *   satscope_close(&capture);
 *
 * Within a frame, bodies, contacts and rays may come in any order. A body or a field that is left out
 * keeps its last value. Numbers read back bit for bit, in any locale. After a failure every call
 * does nothing, so the game goes on. One thread at a time may use a capture.
 */
#ifndef SATSCOPE_CAPTURE_H
#define SATSCOPE_CAPTURE_H

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { SATSCOPE_STATIC, SATSCOPE_KINEMATIC, SATSCOPE_DYNAMIC } satscope_body_type;

/* For satscope_flags. */
enum { SATSCOPE_ASLEEP = 1, SATSCOPE_SENSOR = 2, SATSCOPE_BULLET = 4, SATSCOPE_TELEPORTED = 8 };

/* Which poses the bodies are given with: those at which the engine ran its tests, or those that the frame
 * ended with. If that is unknown, satscope works it out. */
typedef enum { SATSCOPE_POSES_UNKNOWN, SATSCOPE_POSES_TESTED, SATSCOPE_POSES_FINAL } satscope_poses;

/* The engine's conventions. Zero is the default of each. */
typedef struct {
  int y_down;
  int normal_b_to_a; /* normals point from the second body to the first */
  double margin;     /* a gap or overlap this small may get either verdict */
  double cell_size;  /* of the broad phase's grid */
} satscope_options;

/* The members of these two are private. */
typedef struct {
  char* bytes;
  size_t size, capacity;
} satscope_text_;

typedef struct {
  FILE* file;
  int failed;
  long long frame;
  satscope_text_ bodies, shapes, contacts, points, removed, ignored, rays, line;
} satscope_capture;

/* ---- Private: text ---- */

static inline void satscope_append_(satscope_capture* c, satscope_text_* to, const char* bytes, size_t size) {
  if (c->failed || !c->file || size == 0) return;
  if (to->size + size > to->capacity) {
    const size_t capacity = 2 * (to->size + size);
    char* grown = (char*)realloc(to->bytes, capacity);
    if (!grown) {
      c->failed = 1;
      return;
    }
    to->bytes = grown;
    to->capacity = capacity;
  }
  memcpy(to->bytes + to->size, bytes, size);
  to->size += size;
}

static inline void satscope_put_(satscope_capture* c, satscope_text_* to, const char* text) {
  satscope_append_(c, to, text, strlen(text));
}

/* Starts the next item of a list. */
static inline void satscope_item_(satscope_capture* c, satscope_text_* to, const char* text) {
  if (to->size) satscope_put_(c, to, ",");
  satscope_put_(c, to, text);
}

static inline void satscope_integer_(satscope_capture* c, satscope_text_* to, const char* key,
                                     long long value) {
  char digits[24];
  snprintf(digits, sizeof digits, "%lld", value);
  satscope_put_(c, to, key);
  satscope_put_(c, to, digits);
}

static inline void satscope_number_(satscope_capture* c, satscope_text_* to, const char* key, double value) {
  char digits[48];
  const char* rest;
  size_t whole;
  if (c->failed || !c->file) return;
  satscope_put_(c, to, key);
  snprintf(digits, sizeof digits, "%.15g", value);
  if (!strpbrk(digits, "0123456789") || strchr(digits, '(')) { /* JSON has no NaN or infinity */
    satscope_put_(c, to, "null");
    return;
  }
  if (strtod(digits, NULL) != value) snprintf(digits, sizeof digits, "%.17g", value);
  /* The locale's decimal mark may be a comma, or several bytes. */
  whole = strspn(digits, "+-0123456789e");
  rest = digits + whole + strcspn(digits + whole, "0123456789");
  satscope_append_(c, to, digits, whole);
  if (*rest) satscope_put_(c, to, ".");
  satscope_put_(c, to, strcmp(digits, "-0") == 0 ? ".0" : rest);
}

static inline void satscope_point_(satscope_capture* c, satscope_text_* to, const char* key, double x,
                                   double y) {
  satscope_put_(c, to, key);
  satscope_number_(c, to, "[", x);
  satscope_number_(c, to, ",", y);
  satscope_put_(c, to, "]");
}

static inline void satscope_rectangle_(satscope_capture* c, satscope_text_* to, const char* key, double min_x,
                                       double min_y, double max_x, double max_y) {
  satscope_put_(c, to, key);
  satscope_number_(c, to, "[", min_x);
  satscope_number_(c, to, ",", min_y);
  satscope_number_(c, to, ",", max_x);
  satscope_number_(c, to, ",", max_y);
  satscope_put_(c, to, "]");
}

/* Moves a list into `to` as the value of `key`, if it has any items. */
static inline void satscope_list_(satscope_capture* c, satscope_text_* to, const char* key,
                                  satscope_text_* list) {
  if (!list->size) return;
  satscope_put_(c, to, key);
  satscope_put_(c, to, "[");
  satscope_append_(c, to, list->bytes, list->size);
  satscope_put_(c, to, "]");
  list->size = 0;
}

/* The newest body or contact stays open for more fields until the next one, or the frame's end. */
static inline void satscope_finish_(satscope_capture* c, satscope_text_* list, const char* key,
                                    satscope_text_* parts) {
  if (!list->size) return;
  satscope_list_(c, list, key, parts);
  satscope_put_(c, list, "}");
}

/* The list whose newest item gets a field. A field with no item to belong to is a failure. */
static inline satscope_text_* satscope_newest_(satscope_capture* c, satscope_text_* list) {
  if (!list->size) c->failed = 1;
  return list;
}

static inline satscope_text_* satscope_shape_(satscope_capture* c, const char* type) {
  satscope_newest_(c, &c->bodies);
  satscope_item_(c, &c->shapes, "{\"type\":\"");
  satscope_put_(c, &c->shapes, type);
  satscope_put_(c, &c->shapes, "\"");
  return &c->shapes;
}

static inline void satscope_outline_(satscope_capture* c, const char* type, const double* doubles,
                                     const float* floats, int count, const char* ending) {
  satscope_text_* to = satscope_shape_(c, type);
  size_t i;
  satscope_put_(c, to, ",\"vertices\":[");
  for (i = 0; count > 0 && i < 2 * (size_t)count; i += 2) {
    satscope_point_(c, to, i ? "," : "", doubles ? doubles[i] : (double)floats[i],
                    doubles ? doubles[i + 1] : (double)floats[i + 1]);
  }
  satscope_put_(c, to, ending);
}

static inline int satscope_write_line_(satscope_capture* c) {
  satscope_put_(c, &c->line, "}\n");
  if (c->failed || !c->file) return 0;
  /* Flushed, so that --follow sees it, and a crash loses at most one line. */
  if (fwrite(c->line.bytes, 1, c->line.size, c->file) != c->line.size || fflush(c->file) != 0) c->failed = 1;
  c->line.size = 0;
  return !c->failed;
}

/* ---- The file ---- */

/* `options` may be NULL. Returns 0 if the file cannot be written. */
static inline int satscope_open_with_poses(satscope_capture* c, const char* path,
                                           const satscope_options* options, satscope_poses poses) {
  memset(c, 0, sizeof *c);
  c->file = fopen(path, "wb");
  c->failed = !c->file;
  satscope_put_(c, &c->line, "{\"satscope_capture\":1");
  if (options && options->y_down) satscope_put_(c, &c->line, ",\"y_axis\":\"down\"");
  if (options && options->normal_b_to_a) satscope_put_(c, &c->line, ",\"normal\":\"b_to_a\"");
  if (options && options->margin > 0) satscope_number_(c, &c->line, ",\"margin\":", options->margin);
  if (options && options->cell_size > 0) satscope_number_(c, &c->line, ",\"cell_size\":", options->cell_size);
  if (poses == SATSCOPE_POSES_TESTED) satscope_put_(c, &c->line, ",\"poses\":\"tested\"");
  if (poses == SATSCOPE_POSES_FINAL) satscope_put_(c, &c->line, ",\"poses\":\"final\"");
  return satscope_write_line_(c);
}

static inline int satscope_open(satscope_capture* c, const char* path, const satscope_options* options) {
  return satscope_open_with_poses(c, path, options, SATSCOPE_POSES_UNKNOWN);
}

/* Writes all that was given since the last frame. `dt` may be 0. Returns 0 after any failure. */
static inline int satscope_end_frame(satscope_capture* c, double dt) {
  satscope_finish_(c, &c->bodies, ",\"shapes\":", &c->shapes);
  satscope_finish_(c, &c->contacts, ",\"points\":", &c->points);
  satscope_integer_(c, &c->line, "{\"frame\":", c->frame++);
  if (dt > 0) satscope_number_(c, &c->line, ",\"dt\":", dt);
  satscope_list_(c, &c->line, ",\"removed\":", &c->removed);
  satscope_list_(c, &c->line, ",\"bodies\":", &c->bodies);
  satscope_list_(c, &c->line, ",\"ignored\":", &c->ignored);
  if (c->rays.size) satscope_put_(c, &c->rays, "}");
  satscope_list_(c, &c->line, ",\"rays\":", &c->rays);
  if (!c->contacts.size) satscope_put_(c, &c->line, ",\"contacts\":[]");
  satscope_list_(c, &c->line, ",\"contacts\":", &c->contacts);
  return satscope_write_line_(c);
}

/* Returns 0 if anything failed since satscope_open. */
static inline int satscope_close(satscope_capture* c) {
  const int ok = (!c->file || fclose(c->file) == 0) && !c->failed;
  free(c->bodies.bytes);
  free(c->shapes.bytes);
  free(c->contacts.bytes);
  free(c->points.bytes);
  free(c->removed.bytes);
  free(c->ignored.bytes);
  free(c->rays.bytes);
  free(c->line.bytes);
  memset(c, 0, sizeof *c);
  return ok;
}

/* ---- Bodies ---- */

/* The angle is in radians, from +x toward +y. The calls below it add to this body. */
static inline void satscope_body(satscope_capture* c, long long id, satscope_body_type type, double x,
                                 double y, double angle) {
  satscope_finish_(c, &c->bodies, ",\"shapes\":", &c->shapes);
  satscope_item_(c, &c->bodies,
                 type == SATSCOPE_STATIC      ? "{\"type\":\"static\""
                 : type == SATSCOPE_KINEMATIC ? "{\"type\":\"kinematic\""
                                              : "{\"type\":\"dynamic\"");
  satscope_integer_(c, &c->bodies, ",\"id\":", id);
  satscope_point_(c, &c->bodies, ",\"position\":", x, y);
  satscope_number_(c, &c->bodies, ",\"angle\":", angle);
}

/* UTF-8. */
static inline void satscope_name(satscope_capture* c, const char* name) {
  satscope_put_(c, satscope_newest_(c, &c->bodies), ",\"name\":\"");
  for (; *name; ++name) {
    char escape[8];
    const unsigned byte = (unsigned char)*name;
    snprintf(escape, sizeof escape, "\\u%04x", byte);
    if (byte < 32 || *name == '"' || *name == '\\') {
      satscope_put_(c, &c->bodies, escape);
    } else {
      satscope_append_(c, &c->bodies, name, 1);
    }
  }
  satscope_put_(c, &c->bodies, "\"");
}

static inline void satscope_velocity(satscope_capture* c, double x, double y, double angular) {
  satscope_point_(c, satscope_newest_(c, &c->bodies), ",\"velocity\":", x, y);
  satscope_number_(c, &c->bodies, ",\"angular_velocity\":", angular);
}

static inline void satscope_scale(satscope_capture* c, double x, double y) {
  satscope_point_(c, satscope_newest_(c, &c->bodies), ",\"scale\":", x, y);
}

/* The box that the engine's broad phase holds for the body. */
static inline void satscope_aabb(satscope_capture* c, double min_x, double min_y, double max_x,
                                 double max_y) {
  satscope_rectangle_(c, satscope_newest_(c, &c->bodies), ",\"aabb\":", min_x, min_y, max_x, max_y);
}

/* The rectangle that is drawn for the body, in its own frame. */
static inline void satscope_sprite(satscope_capture* c, double min_x, double min_y, double max_x,
                                   double max_y) {
  satscope_rectangle_(c, satscope_newest_(c, &c->bodies), ",\"sprite\":", min_x, min_y, max_x, max_y);
}

/* Two bodies meet when each one's layer shares a bit with the other's mask. 32 bits each. */
static inline void satscope_filter(satscope_capture* c, unsigned long layer, unsigned long mask) {
  satscope_integer_(c, satscope_newest_(c, &c->bodies), ",\"layer\":", (long long)(layer & 0xFFFFFFFFUL));
  satscope_integer_(c, &c->bodies, ",\"mask\":", (long long)(mask & 0xFFFFFFFFUL));
}

/* Sets the flags that are given, and clears the others. SATSCOPE_TELEPORTED lasts one frame. */
static inline void satscope_flags(satscope_capture* c, unsigned flags) {
  satscope_text_* to = satscope_newest_(c, &c->bodies);
  satscope_put_(c, to, flags & SATSCOPE_ASLEEP ? ",\"asleep\":true" : ",\"asleep\":false");
  satscope_put_(c, to, flags & SATSCOPE_SENSOR ? ",\"sensor\":true" : ",\"sensor\":false");
  satscope_put_(c, to, flags & SATSCOPE_BULLET ? ",\"bullet\":true" : ",\"bullet\":false");
  if (flags & SATSCOPE_TELEPORTED) satscope_put_(c, to, ",\"teleported\":true");
}

static inline void satscope_remove(satscope_capture* c, long long id) {
  satscope_integer_(c, &c->removed, c->removed.size ? "," : "", id);
}

/* ---- Shapes, in the body's own frame. Those of one frame replace all that the body had. ---- */

/* `xy` holds x0, y0, x1, y1 and so on, for `count` vertices. */
static inline void satscope_polygon(satscope_capture* c, const double* xy, int count) {
  satscope_outline_(c, "polygon", xy, NULL, count, "]}");
}

static inline void satscope_polygon_f(satscope_capture* c, const float* xy, int count) {
  satscope_outline_(c, "polygon", NULL, xy, count, "]}");
}

static inline void satscope_chain(satscope_capture* c, const double* xy, int count, int loop) {
  satscope_outline_(c, "chain", xy, NULL, count, loop ? "],\"loop\":true}" : "]}");
}

static inline void satscope_chain_f(satscope_capture* c, const float* xy, int count, int loop) {
  satscope_outline_(c, "chain", NULL, xy, count, loop ? "],\"loop\":true}" : "]}");
}

static inline void satscope_box(satscope_capture* c, double half_width, double half_height) {
  const double w = half_width, h = half_height;
  const double xy[8] = {-w, -h, w, -h, w, h, -w, h};
  satscope_polygon(c, xy, 4);
}

static inline void satscope_circle(satscope_capture* c, double x, double y, double radius) {
  satscope_point_(c, satscope_shape_(c, "circle"), ",\"center\":", x, y);
  satscope_number_(c, &c->shapes, ",\"radius\":", radius);
  satscope_put_(c, &c->shapes, "}");
}

/* A segment, or with a radius above 0 a capsule. */
static inline void satscope_segment(satscope_capture* c, double ax, double ay, double bx, double by,
                                    double radius) {
  satscope_point_(c, satscope_shape_(c, radius > 0 ? "capsule" : "segment"), ",\"a\":", ax, ay);
  satscope_point_(c, &c->shapes, ",\"b\":", bx, by);
  if (radius > 0) satscope_number_(c, &c->shapes, ",\"radius\":", radius);
  satscope_put_(c, &c->shapes, "}");
}

/* ---- Contacts: all that the engine found in this frame ---- */

/* For an engine that only says yes or no. */
static inline void satscope_hit(satscope_capture* c, long long a, long long b) {
  satscope_finish_(c, &c->contacts, ",\"points\":", &c->points);
  satscope_item_(c, &c->contacts, "{");
  satscope_integer_(c, &c->contacts, "\"a\":", a);
  satscope_integer_(c, &c->contacts, ",\"b\":", b);
}

/* The normal points from a to b, unless the options say otherwise. A gap has a negative depth. */
static inline void satscope_contact(satscope_capture* c, long long a, long long b, double normal_x,
                                    double normal_y, double depth) {
  satscope_hit(c, a, b);
  satscope_point_(c, &c->contacts, ",\"normal\":", normal_x, normal_y);
  satscope_number_(c, &c->contacts, ",\"depth\":", depth);
}

/* These two add to the newest contact: a point in the world, and which shapes met, counted from 0. */
static inline void satscope_contact_point(satscope_capture* c, double x, double y) {
  satscope_newest_(c, &c->contacts);
  satscope_point_(c, &c->points, c->points.size ? "," : "", x, y);
}

static inline void satscope_contact_shapes(satscope_capture* c, int shape_a, int shape_b) {
  satscope_integer_(c, satscope_newest_(c, &c->contacts), ",\"shape_a\":", shape_a);
  satscope_integer_(c, &c->contacts, ",\"shape_b\":", shape_b);
}

/* The engine skipped this pair on purpose in this frame: a joint, a one-way platform, a callback. */
static inline void satscope_ignore(satscope_capture* c, long long a, long long b) {
  satscope_integer_(c, &c->ignored, c->ignored.size ? ",[" : "[", a);
  satscope_integer_(c, &c->ignored, ",", b);
  satscope_put_(c, &c->ignored, "]");
}

/* ---- Rays: any that the engine cast in this frame, in the world ---- */

static inline satscope_text_* satscope_ray_(satscope_capture* c, double from_x, double from_y, double to_x,
                                            double to_y) {
  satscope_point_(c, &c->rays, c->rays.size ? "},{\"from\":" : "{\"from\":", from_x, from_y);
  satscope_point_(c, &c->rays, ",\"to\":", to_x, to_y);
  return &c->rays;
}

static inline void satscope_ray_miss(satscope_capture* c, double from_x, double from_y, double to_x,
                                     double to_y) {
  satscope_put_(c, satscope_ray_(c, from_x, from_y, to_x, to_y), ",\"hit\":null");
}

/* `id` is the body that it met first. */
static inline void satscope_ray_hit(satscope_capture* c, double from_x, double from_y, double to_x,
                                    double to_y, long long id) {
  satscope_integer_(c, satscope_ray_(c, from_x, from_y, to_x, to_y), ",\"hit\":", id);
}

/* These two add to the newest ray: how far along it the hit is, from 0 to 1, and the layers that it can meet.
 */
static inline void satscope_ray_fraction(satscope_capture* c, double fraction) {
  satscope_number_(c, satscope_newest_(c, &c->rays), ",\"fraction\":", fraction);
}

static inline void satscope_ray_mask(satscope_capture* c, unsigned long mask) {
  satscope_integer_(c, satscope_newest_(c, &c->rays), ",\"mask\":", (long long)(mask & 0xFFFFFFFFUL));
}

/* NOLINTEND(modernize-*) */
#endif
