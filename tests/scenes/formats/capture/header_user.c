/* Makes every call of satscope_capture.h, in the locale that the environment names. */
#include <locale.h>
#include <math.h>

#include "satscope_capture.h"

int main(int argc, char** argv) {
  const float corners[6] = {0, 0, 0.1F, 0, 0, 1e-7F};
  const double links[4] = {0, 0, 1.0 / 3, 5e-324};
  const satscope_options options = {1, 1, 0.25, 1.5};
  satscope_capture capture;
  if (argc < 2 || !setlocale(LC_ALL, "")) return 2;
  printf("%.1f", 0.5);
  if (argc == 2) {
    satscope_open(&capture, argv[1], &options);
  } else {
    satscope_open_with_poses(&capture, argv[1], &options, SATSCOPE_POSES_FINAL);
  }

  satscope_body(&capture, 1, SATSCOPE_STATIC, 0.1 + 0.2, -0.0, 123456789.12345678);
  satscope_name(&capture, "a \"wall\"\\\n\xC3\xA9");
  satscope_polygon_f(&capture, corners, 3);
  satscope_contact(&capture, 1, -2, 0.6, -0.8, 1e-300);
  satscope_chain(&capture, links, 2, 0);
  satscope_filter(&capture, 2, 0xFFFFFFFFUL);
  satscope_body(&capture, -2, SATSCOPE_DYNAMIC, 1e15, 0, 0);
  satscope_circle(&capture, 0, 0.5, 2.5);
  satscope_box(&capture, 1, 2);
  satscope_segment(&capture, 0, 0, 1, 1, 0);
  satscope_segment(&capture, 0, 0, 1, 1, 0.5);
  satscope_chain_f(&capture, corners, 3, 1);
  satscope_velocity(&capture, 1.5, 2.5, 3.5);
  satscope_scale(&capture, -1, 1);
  satscope_aabb(&capture, 0, 0, 1.5, 1.5);
  satscope_flags(&capture, SATSCOPE_ASLEEP | SATSCOPE_TELEPORTED);
  satscope_ray_hit(&capture, 0.5, 1, 2, 3, -2);
  satscope_sprite(&capture, -0.5, -1, 0.5, 1);
  satscope_ray_fraction(&capture, 0.25);
  satscope_ray_miss(&capture, 0, 0, 1, 0);
  satscope_ray_mask(&capture, 6);
  satscope_contact_point(&capture, 1.25, 2);
  satscope_contact_point(&capture, 3, 4);
  satscope_contact_shapes(&capture, 1, 3);
  satscope_contact(&capture, 1, -2, NAN, INFINITY, 0);
  satscope_hit(&capture, -2, 1);
  satscope_ignore(&capture, 1, -2);
  satscope_end_frame(&capture, 1.0 / 60);

  satscope_remove(&capture, 1);
  satscope_end_frame(&capture, 0);
  return satscope_close(&capture) ? 0 : 1;
}
