#include "import/tiles/luanti/texture_string.hpp"

#include <algorithm>

#include "import/tiles/luanti/colors.hpp"
#include "import/tiles/painting.hpp"
#include "io/encoding.hpp"
#include "tactus/flipbook/limits.hpp"

namespace tactus::detail::tiles {
namespace {

using Arguments = std::span<const std::string_view>;

constexpr int deepest_texture = 32;

/// Splits at each separator that is neither escaped nor in brackets.
std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t index = 0; index < text.size() && depth >= 0; ++index) {
    if (text[index] == '\\') {
      ++index;
    } else if (text[index] == '(') {
      ++depth;
    } else if (text[index] == ')') {
      --depth;
    } else if (text[index] == separator && depth == 0) {
      parts.push_back(text.substr(start, index - start));
      start = index + 1;
    }
  }
  if (depth != 0) {
    refuse("its brackets do not match");
  }
  parts.push_back(text.substr(start));
  return parts;
}

std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t index = 0; index < text.size(); ++index) {
    index += text[index] == '\\' && index + 1 < text.size() ? 1U : 0U;
    plain += text[index];
  }
  return plain;
}

int integer_in(std::string_view text, int low, int high) {
  return static_cast<int>(std::clamp<double>(require_number(text), low, high));
}

std::uint32_t count_in(std::string_view text) {
  return static_cast<std::uint32_t>(integer_in(text, 0, 1 << 20));
}

std::pair<std::string_view, std::string_view> halves(std::string_view text, char separator) {
  const std::size_t middle = text.find(separator);
  if (middle == std::string_view::npos) {
    refuse(quote(text), " lacks a \"", separator, '"');
  }
  return {text.substr(0, middle), text.substr(middle + 1)};
}

PictureSize dimensions_in(std::string_view text) {
  const auto [width, height] = halves(text, 'x');
  const PictureSize size{count_in(width), count_in(height)};
  if (size.area() == 0 || size.area() > limits::pixels_per_picture) {
    refuse("the size ", quote(text), " is out of range");
  }
  return size;
}

std::pair<int, int> position_in(std::string_view text) {
  const auto [x, y] = halves(text, ',');
  return {integer_in(x, -(1 << 20), 1 << 20), integer_in(y, -(1 << 20), 1 << 20)};
}

std::string_view argument(Arguments arguments, std::size_t index) {
  if (index >= arguments.size()) {
    refuse("it lacks an argument");
  }
  return arguments[index];
}

/// change(byte, the color's byte) for red, green and blue.
template <typename Change>
void change_colors(Picture& picture, Rgba color, Change change) {
  for (Rgba& pixel : picture.pixels) {
    pixel.r = static_cast<std::uint8_t>(change(pixel.r, color.r));
    pixel.g = static_cast<std::uint8_t>(change(pixel.g, color.g));
    pixel.b = static_cast<std::uint8_t>(change(pixel.b, color.b));
  }
}

void invert_channels(Picture& picture, std::string_view channels) {
  const auto mask = [&](char channel) {
    return static_cast<std::uint8_t>(channels.find(channel) != std::string_view::npos ? 255 : 0);
  };
  change_colors(picture, {mask('r'), mask('g'), mask('b')}, std::bit_xor<int>());
  for (Rgba& pixel : picture.pixels) {
    pixel.a ^= mask('a');
  }
}

void make_color_clear(Picture& picture, std::string_view color) {
  const auto [red, rest] = halves(color, ',');
  const auto [green, blue] = halves(rest, ',');
  const std::array key{count_in(red), count_in(green), count_in(blue)};
  for (Rgba& pixel : picture.pixels) {
    pixel.a = key == std::array<std::uint32_t, 3>{pixel.r, pixel.g, pixel.b} ? 0 : pixel.a;
  }
}

/// The modifiers that change each pixel on its own. Returns whether it was one of them.
bool recolor(Picture& picture, std::string_view name, Arguments arguments) {
  if (name == "brighten") {
    change_colors(picture, {255, 255, 255}, [](int own, int white) { return (own + white) / 2; });
  } else if (name == "multiply") {
    change_colors(picture, color_in(argument(arguments, 0)),
                  [](int own, int other) { return own * other / 255; });
  } else if (name == "screen") {
    change_colors(picture, color_in(argument(arguments, 0)),
                  [](int own, int other) { return 255 - (255 - own) * (255 - other) / 255; });
  } else if (name == "colorize") {
    const Rgba color = color_in(argument(arguments, 0));
    const std::string_view ratio = arguments.size() > 1 ? arguments[1] : "";
    const int strength = number_in(ratio) ? integer_in(ratio, 0, 255) : color.a;
    colorize(picture, color, strength, ratio == "alpha" && color.a == 255);
  } else if (name == "hsl") {
    const auto percent = [&](std::size_t index, int most) {
      return index < arguments.size() ? integer_in(arguments[index], -100, most) : 0;
    };
    adjust_hsl(picture,
               {integer_in(argument(arguments, 0), -180, 360), percent(1, 1000), percent(2, 100)});
  } else if (name == "opacity") {
    const int ratio = integer_in(argument(arguments, 0), 0, 255);
    for (Rgba& pixel : picture.pixels) {
      pixel.a = static_cast<std::uint8_t>(pixel.a * ratio / 255);
    }
  } else if (name == "noalpha") {
    for (Rgba& pixel : picture.pixels) {
      pixel.a = 255;
    }
  } else if (name == "invert") {
    invert_channels(picture, argument(arguments, 0));
  } else if (name == "makealpha") {
    make_color_clear(picture, argument(arguments, 0));
  } else {
    return false;
  }
  return true;
}

/// The modifiers that turn or crop. Returns whether it was one of them.
bool reshape(Picture& picture, std::string_view name, Arguments arguments) {
  constexpr std::string_view transform = "transform";
  if (name.starts_with(transform)) {
    picture = transformed(std::move(picture), name.substr(transform.size()));
  } else if (name == "verticalframe") {
    const std::uint32_t rows = std::max(count_in(argument(arguments, 0)), 1U);
    picture = cropped(picture, {1, rows}, 0, std::min(count_in(argument(arguments, 1)), rows - 1));
  } else if (name == "sheet") {
    const PictureSize grid = dimensions_in(argument(arguments, 0));
    const auto [column, row] = halves(argument(arguments, 1), ',');
    if (count_in(column) >= grid.width || count_in(row) >= grid.height) {
      refuse("its cell is outside the grid");
    }
    picture = cropped(picture, grid, count_in(column), count_in(row));
  } else {
    return false;
  }
  return true;
}

class TextureEvaluator {
 public:
  explicit TextureEvaluator(ReadContext& context) : context_(context) {}

  Texture evaluate(std::string_view text) {
    if (++depth_ > deepest_texture) {
      refuse("its textures nest more than ", deepest_texture, " deep");
    }
    Texture texture;
    for (const std::string_view part : split_outside_brackets(text, '^')) {
      if (part.starts_with('[') && !part.starts_with(inline_png)) {
        const std::vector<std::string_view> pieces = split_outside_brackets(part.substr(1), ':');
        within("the modifier " + quote(part.substr(0, pieces.front().size() + 1)),
               [&] { modify(texture, pieces.front(), Arguments(pieces).subspan(1)); });
      } else if (part.starts_with('(') && part.ends_with(')')) {
        // The engine scales a file to fit, but not a texture in brackets.
        lay_over(texture, evaluate(part.substr(1, part.size() - 2)));
      } else if (!part.empty()) {
        Picture file = load(std::string(part));
        if (!texture.picture.empty()) {
          match_sizes(texture.picture, file);
        }
        lay_over(texture, {std::move(file)});
      }
      count_work(texture.picture);
    }
    if (texture.picture.empty()) {
      refuse("it has no image");
    }
    --depth_;
    return texture;
  }

 private:
  Picture load(const std::string& name) {
    // The engine has this one of its own.
    const bool is_blank = name == "blank.png" && context_.find_picture(name) == nullptr;
    return is_blank ? Picture::filled({1, 1}, {}) : context_.picture(name);
  }

  Picture evaluate_argument(std::string_view text) { return evaluate(unescaped(text)).picture; }

  static void lay_over(Texture& under, Texture over) {
    if (under.picture.empty()) {
      under = std::move(over);
    } else {
      draw_over(under.picture, over.picture);
    }
  }

  void count_work(const Picture& picture) {
    context_.count_work(picture.pixels.size());
    work_ += picture.pixels.size();
    if (work_ > limits::pixels_per_tile_set) {
      refuse("its modifiers work on more than ", limits::pixels_per_tile_set, " pixels");
    }
  }

  void modify(Texture& texture, std::string_view name, Arguments arguments) {
    Picture& picture = texture.picture;
    if (name == "combine") {
      combine(picture, arguments);
    } else if (name == "fill") {
      fill(picture, arguments);
    } else if (name == "lowpart") {
      draw_low_part(picture, arguments);
    } else if (picture.empty()) {
      refuse("it has no image to work on, or is not one that Tactus knows");
    } else if (name == "resize") {
      picture = picture.scaled(dimensions_in(argument(arguments, 0)));
    } else if (name == "mask") {
      mask(picture, evaluate_argument(argument(arguments, 0)));
    } else if (reshape(picture, name, arguments)) {
      texture.has_moved = true;
    } else if (!recolor(picture, name, arguments)) {
      context_.warn("the modifier " + quote('[' + std::string(name)) +
                    " is not supported, and is skipped");
    }
  }

  void combine(Picture& picture, Arguments arguments) {
    const PictureSize size = dimensions_in(argument(arguments, 0));
    if (picture.empty()) {
      picture = Picture::filled(size, {});
    }
    for (const std::string_view placed : arguments.subspan(1)) {
      if (!placed.empty()) {
        const auto [position, texture] = halves(placed, '=');
        const auto [left, top] = position_in(position);
        draw_over(picture, evaluate_argument(texture), left, top);
      }
    }
  }

  static void fill(Picture& picture, Arguments arguments) {
    const bool has_position = arguments.size() > 2;
    const PictureSize size = dimensions_in(argument(arguments, 0));
    Picture patch = Picture::filled(size, color_in(argument(arguments, has_position ? 2 : 1)));
    const auto [left, top] = position_in(has_position ? arguments[1] : "0,0");
    if (picture.empty()) {
      picture = std::move(patch);
    } else {
      draw_over(picture, patch, left, top);
    }
  }

  void draw_low_part(Picture& picture, Arguments arguments) {
    const auto percent = static_cast<std::uint64_t>(integer_in(argument(arguments, 0), 0, 100));
    const Picture over = evaluate_argument(argument(arguments, 1));
    if (picture.empty()) {
      picture = Picture::filled(over.size, {});
    }
    const auto first_row = static_cast<std::uint32_t>(over.size.height * (100 - percent) / 100);
    draw_over(picture, over, 0, 0, first_row);
  }

  static void mask(Picture& picture, Picture bits) {
    match_sizes(picture, bits);
    for (std::size_t index = 0; index < picture.pixels.size(); ++index) {
      Rgba& pixel = picture.pixels[index];
      pixel.r &= bits.pixels[index].r;
      pixel.g &= bits.pixels[index].g;
      pixel.b &= bits.pixels[index].b;
      pixel.a &= bits.pixels[index].a;
    }
  }

  ReadContext& context_;
  int depth_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace

Texture evaluate_texture(ReadContext& context, std::string_view text) {
  return TextureEvaluator(context).evaluate(text);
}

std::vector<std::byte> inline_png_file(std::string_view name) {
  return decode_base64(name.substr(inline_png.size()));
}

std::string first_picture_in(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("(^"), text.size()));
  return std::string(text.starts_with('[') ? "" : text.substr(0, text.find_first_of("^)")));
}

}  // namespace tactus::detail::tiles
