// Reads a capture from front to back, holding one frame. See docs/captures.md for the format.
#pragma once

#include "scenes/formats/capture/frame_builder.hpp"
#include "scenes/io/line_source.hpp"
#include "scenes/io/warning_log.hpp"
#include "scenes/model/scene.hpp"

namespace sat::capture {

inline constexpr int format_version = 1;

struct Header {
  YAxis y_axis = YAxis::up;
  bool normals_b_to_a = false;  // frames have theirs turned round already
  RecordingTraits traits;
};

// Everything here throws InputError, which names the line.
class Reader {
 public:
  // A file that is still being written may lack its header, or the end of its last line, for now.
  enum class Growth : std::uint8_t { finished, growing };

  struct Checkpoint {
    FrameBuilder::State state;
    LineSource::Place place;
  };

  // `warnings` must outlive the reader.
  Reader(LineSource source, Warnings& warnings, Growth growth = Growth::finished);

  // Moves to the next frame. False if there is none, or none yet.
  bool next();

  const std::string& name() const { return source_.name(); }
  const Header& header() const { return header_; }
  const RecordedFrame& frame() const { return builder_.state().frame; }
  std::uint64_t frames_read() const { return builder_.state().frames; }
  std::uint64_t bytes_read() const { return source_.place().offset; }

  // Any reader of the same file can go on from here, once it has read a frame.
  Checkpoint checkpoint() const { return {builder_.state(), source_.place()}; }
  void restore(const Checkpoint& checkpoint);

 private:
  void read_header(const json::Value& line);

  LineSource source_;
  WarningLog log_;
  Growth growth_;
  bool has_header_ = false;
  Header header_;
  FrameBuilder builder_;
};

// The reader's present frame, with settings that suit the size of its bodies.
Scene scene_of(const Reader& reader);

}  // namespace sat::capture
