#include "flipbook/tile_set_data.hpp"
#include "math/text.hpp"
#include "tactus/flipbook/limits.hpp"

// The FLIP section. See docs/pack-format.md.
namespace tactus::detail {
namespace {

constexpr std::uint32_t no_index = UINT32_MAX;
constexpr std::size_t faces_per_list = 6;

std::optional<std::uint32_t> read_index(ByteReader& reader, std::size_t count) {
  const auto index = reader.read<std::uint32_t>();
  reader.require(index == no_index || index < count,
                 "it refers to a picture or a tile that does not exist");
  return index < count ? std::optional(index) : std::nullopt;
}

void write_look(ByteWriter& writer, const TileLook& look) {
  writer.write(look.alpha);
  writer.write(look.waving);
  writer.write(look.double_sided);
  writer.write(look.liquid);
  writer.write(look.custom);
}

TileLook read_look(ByteReader& reader) {
  return {.alpha = reader.read_choice(TileLook::Alpha::blend),
          .waving = reader.read_choice(TileLook::Waving::liquid),
          .double_sided = reader.read_choice(true),
          .liquid = reader.read_choice(true),
          .custom = reader.read_choice(true)};
}

Picture read_picture(ByteReader& reader) {
  const auto size = reader.read<PictureSize>();
  if (size.area() == 0 || std::max(size.width, size.height) > limits::frame_side) {
    reader.set_fault("a picture's size is out of range");
    return {};
  }
  return {size, reader.read_array<Rgba>(size.area())};
}

void write_tile(ByteWriter& writer, const Tile& tile) {
  writer.write_name(tile.name);
  write_look(writer, tile.look);
  writer.write(tile.flipbook.options().mixing);
  writer.write(tile.flipbook.options().loops);
  writer.write(tile.flipbook.options().phase_ms);
  writer.write_count(tile.frames.size());
  std::uint32_t index = 0;
  for (const TileFrame& frame : tile.frames) {
    writer.write(tile.flipbook.frame_ms(index++));
    for (const std::optional<std::uint32_t>& picture : frame.pictures) {
      writer.write(picture.value_or(no_index));
    }
    writer.write(frame.average);
    writer.write(frame.material_class);
  }
}

bool has_colors_of_one_size(const Tile& tile, const std::vector<Picture>& pictures) {
  return std::ranges::all_of(tile.frames, [&](const TileFrame& frame) {
    const std::optional<std::uint32_t> color = frame.pictures.front();
    return color && pictures[*color].size == pictures[*tile.frames.front().pictures.front()].size;
  });
}

Tile read_tile(ByteReader& reader, const std::vector<Picture>& pictures) {
  Tile tile{.name = reader.read_name()};
  tile.look = read_look(reader);
  const FlipbookOptions options{.mixing = reader.read_choice(FrameMixing::color_and_alpha),
                                .loops = reader.read_choice(true),
                                .phase_ms = reader.read<std::uint32_t>()};
  std::vector<std::uint32_t> frame_ms(reader.read_count(limits::frames_per_tile, "frames"));
  for (std::uint32_t& ms : frame_ms) {
    ms = reader.read<std::uint32_t>();
    TileFrame& frame = tile.frames.emplace_back();
    for (std::optional<std::uint32_t>& picture : frame.pictures) {
      picture = read_index(reader, pictures.size());
    }
    frame.average = reader.read<Rgba>();
    frame.material_class = reader.read<std::uint8_t>();
  }
  Result<Flipbook> flipbook = Flipbook::create(frame_ms, options);
  if (!flipbook) {
    reader.set_fault("tile " + quote(tile.name) + ": " + flipbook.error().message);
  } else if (!has_colors_of_one_size(tile, pictures)) {
    reader.set_fault("tile " + quote(tile.name) + ": its frames are not all of one size");
  } else {
    tile.flipbook = std::move(*flipbook);
  }
  return tile;
}

void write_node(ByteWriter& writer, const TileNode& node) {
  writer.write_name(node.name);
  for (const std::vector<TileNode::Face>& faces : node.faces) {
    writer.write_count(faces.size());
    for (const TileNode::Face& face : faces) {
      writer.write(face.tile.value_or(no_index));
      write_look(writer, face.look);
    }
  }
}

TileNode read_node(ByteReader& reader, std::size_t tile_count) {
  TileNode node{.name = reader.read_name()};
  for (std::vector<TileNode::Face>& faces : node.faces) {
    faces.resize(reader.read_count(faces_per_list, "faces in a list"));
    for (TileNode::Face& face : faces) {
      face.tile = read_index(reader, tile_count);
      face.look = read_look(reader);
    }
  }
  return node;
}

}  // namespace

Bytes encode_tiles(const TileSetRecord& record) {
  ByteWriter writer;
  writer.write(record.layers_per_array);
  writer.write_each(record.pictures, [&](const Picture& picture) {
    writer.write(picture.size);
    writer.write_array(picture.pixels);
  });
  writer.write_each(record.tiles, [&](const Tile& tile) { write_tile(writer, tile); });
  writer.write_each(record.nodes, [&](const TileNode& node) { write_node(writer, node); });
  return writer.take();
}

Result<void> decode_tiles(ByteSpan bytes, TileSetRecord& record) {
  ByteReader reader(bytes);
  record.layers_per_array = reader.read<std::uint32_t>();
  if (record.layers_per_array < 2 || record.layers_per_array > limits::layers_per_array) {
    reader.set_fault("the layers to an array must be from 2 to " +
                     std::to_string(limits::layers_per_array));
  }
  reader.read_each(record.pictures, UINT32_MAX, "pictures",
                   [&](Picture& picture) { picture = read_picture(reader); });
  reader.read_each(record.tiles, limits::tiles, "tiles",
                   [&](Tile& tile) { tile = read_tile(reader, record.pictures); });
  reader.read_each(record.nodes, limits::tiles, "nodes",
                   [&](TileNode& node) { node = read_node(reader, record.tiles.size()); });
  return reader.finish();
}

}  // namespace tactus::detail
