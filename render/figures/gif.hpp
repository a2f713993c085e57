#pragma once

#include <string>

#include "render/image.hpp"

struct GifFileType;

namespace sat::render::gif {

// Encodes a looping GIF a frame at a time, holding only the last frame and the bytes so far.
class Encoder {
 public:
  Encoder();
  ~Encoder();
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;

  // Every frame has the first one's size. Viewers show none for less than 0.02 s.
  void add(Image frame, double seconds);
  // The file's bytes. Call it once, after at least one frame.
  std::string finish();

 private:
  void begin(const Image& first);

  std::string bytes_;
  GifFileType* file_ = nullptr;
  Image last_;
  double time_owed_ = 0;  // delays are whole hundredths of a second, and the rest is carried over
};

}  // namespace sat::render::gif
