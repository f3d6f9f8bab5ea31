#include "net/wire/update_coder.hpp"

#include "net/wire/finer_bits.hpp"
#include "net/wire/numbering.hpp"
#include "net/wire/plain_play.hpp"
#include "net/wire/wire_archive.hpp"
#include "playback/saving/state_check.hpp"

namespace tactus::detail {
namespace {

/// A series costs a bit in each update, so one that is not set in this many is forgotten.
constexpr std::uint32_t max_idle_updates = 16;
constexpr int input_kind_bits = 3;

/// The forms of a change, in the order of their codes. The last three share a code, and have two
/// more bits.
enum class Form : std::uint8_t { plain_play, input, command, start_keys, transition, freeze };

void write_form(BitWriter& out, Form form) {
  const auto code = static_cast<unsigned>(form);
  const auto shared = static_cast<unsigned>(Form::start_keys);
  out.bits(std::min(code, shared), 2);
  out.bits(code - shared, code >= shared ? 2 : 0);
}

Form read_form(BitReader& in) {
  std::uint64_t code = in.take(2);
  code += static_cast<Form>(code) == Form::start_keys ? in.take(2) : 0;
  in.require(static_cast<Form>(code) <= Form::freeze);
  return static_cast<Form>(code);
}

std::optional<InputSample> input_in(const ChangeRecord& change, const LibraryData& library) {
  const auto* command = std::get_if<ResolvedCommand>(&change.what);
  return command != nullptr ? InputSample::of(*command, change.controller, library) : std::nullopt;
}

/// The most that an entity has.
std::size_t count_inputs(const LibraryData& library) {
  constexpr std::size_t of_a_controller = 3;
  return of_a_controller * limits::controllers_per_entity + library.parameters.size() +
         library.variables.size();
}

/// How many parameters or variables it could be of.
std::size_t count_subjects(const InputSample& sample, const LibraryData& library) {
  return sample.kind == InputSample::Kind::parameter ? library.parameters.size()
                                                     : library.variables.size();
}

/// All but its kind, and its subject if that is a controller.
template <typename Bits, typename Field>
void transfer_sample(Bits& bits, Field& sample, const LibraryData& library) {
  bits.require(sample.kind <= InputSample::Kind::variable);
  if (!sample.has_controller()) {
    bits.bits(sample.subject, width_for(count_subjects(sample, library)));
    bits.require(sample.subject < count_subjects(sample, library));
  }
  Fixed number = Fixed::from_raw(sample.number);
  bits.fixed(number);
  if constexpr (Bits::reads) {
    sample.number = number.raw();
  }
}

template <typename Bits, typename Field>
void transfer_series(Bits& bits, Field& series, const LibraryData& library) {
  transfer_sample(bits, series.last, library);
  bits.integer(series.slope);
  bits.number(series.error_sum, InputSeries::max_error_sum);
  bits.number(series.age, limits::tick);
  bits.number(series.idle_updates, max_idle_updates);
}

ChangeRecord change_of(const InputSeries& series, BitReader& in, const LibraryData& library,
                       Tick now) {
  const InputSample& sample = series.last;
  const std::optional<ResolvedCommand> command = in.ok() ? sample.command(library) : std::nullopt;
  in.require(command && now - series.age >= -limits::tick);
  return {now - series.age, sample.has_controller() ? sample.subject : none,
          command.value_or(ResolvedCommand())};
}

void write_place(BitWriter& out, const EntityState& state, std::uint32_t name) {
  const ControllerList& controllers = state.controllers;
  out.bits(std::ranges::find(controllers, name, &Controller::name) - controllers.begin(),
           width_for(controllers.size()));
}

std::uint32_t read_place(BitReader& in, const EntityState& state) {
  const std::uint64_t place = in.take(width_for(state.controllers.size()));
  in.require(place < state.controllers.size());
  return in.ok() ? state.controllers.begin()[place].name : none;
}

}  // namespace

void UpdateCoder::reset(const EntityState& state) {
  controllers_.clear();
  for (const Controller& controller : state.controllers) {
    controllers_.push_back(controller.name);
  }
  inputs_.clear();
}

void UpdateCoder::write(BitWriter& out, std::span<const ChangeRecord> changes,
                        const LibraryData& library, const ControllerNames& names, Tick now) {
  const bool steers = is_steering(changes, library, now);
  out.flag(steers);
  if (steers) {
    write_steering(out, changes, library);
  } else {
    for (const ChangeRecord& change : changes) {
      write_change(out, change, library, names, now);
      out.flag(&change != &changes.back());
    }
  }
  end_update();
}

std::vector<ChangeRecord> UpdateCoder::read(BitReader& in, const LibraryData& library,
                                            ControllerNames& names, Tick now) {
  const ReadContext reading{in, library, names, now};
  std::vector<ChangeRecord> changes;
  if (in.take(1) != 0) {
    read_steering(reading, changes);
  } else {
    do {
      changes.push_back(read_change(reading));
      in.require(changes.size() <= max_changes);
    } while (in.take(1) != 0);
  }
  in.require(!changes.empty() && std::ranges::is_sorted(changes, {}, &ChangeRecord::tick));
  end_update();
  return changes;
}

bool UpdateCoder::is_steering(std::span<const ChangeRecord> changes, const LibraryData& library,
                              Tick now) const {
  auto series = inputs_.begin();
  for (const ChangeRecord& change : changes) {
    const std::optional<InputSample> sample = input_in(change, library);
    while (sample && series != inputs_.end() && !series->last.is_same_input(*sample)) {
      ++series;
    }
    if (!sample || series == inputs_.end() || series->age != now - change.tick) {
      return false;
    }
    ++series;
  }
  return true;
}

void UpdateCoder::write_steering(BitWriter& out, std::span<const ChangeRecord> changes,
                                 const LibraryData& library) {
  auto series = inputs_.begin();
  for (const ChangeRecord& change : changes) {
    const InputSample sample = *input_in(change, library);
    for (; !series->last.is_same_input(sample); ++series) {
      out.flag(false);
    }
    out.flag(true);
    (series++)->write_next(out, sample, library);
  }
  for (; series != inputs_.end(); ++series) {
    out.flag(false);
  }
}

void UpdateCoder::read_steering(const ReadContext& reading, std::vector<ChangeRecord>& changes) {
  for (InputSeries& series : inputs_) {
    if (reading.in.take(1) != 0) {
      series.read_next(reading.in);
      changes.push_back(change_of(series, reading.in, reading.library, reading.now));
    }
  }
}

void UpdateCoder::write_change(BitWriter& out, const ChangeRecord& change,
                               const LibraryData& library, const ControllerNames& names, Tick now) {
  transfer_age(out, change.tick, now);
  if (const std::optional<InputSample> sample = input_in(change, library)) {
    write_form(out, Form::input);
    write_input(out, *sample, now - change.tick, library, names);
  } else if (const auto* command = std::get_if<ResolvedCommand>(&change.what)) {
    if (const std::optional<PlainPlay> play = PlainPlay::of(*command, library, change.tick)) {
      write_form(out, Form::plain_play);
      write_play(out, *play, library);
    } else {
      write_form(out, Form::command);
      WireArchive archive(out, names, now);
      write_fields(archive, *command, library);
    }
    write_controller(out, change.controller, names);
    out.flag(change.is_requested);
  } else if (const auto* taken = std::get_if<TakenTransition>(&change.what)) {
    write_form(out, Form::transition);
    out.number(taken->index);
    write_controller(out, change.controller, names);
  } else if (const auto* freeze = std::get_if<Freeze>(&change.what)) {
    write_form(out, Form::freeze);
    out.flag(freeze->is_frozen);
  } else {
    write_form(out, Form::start_keys);
  }
}

ChangeRecord UpdateCoder::read_change(const ReadContext& reading) {
  const auto& [in, library, names, now] = reading;
  Tick tick = now;
  transfer_age(in, tick, now);
  ResolvedCommand command;
  switch (read_form(in)) {
    case Form::input:
      return read_input(reading, now - tick);
    case Form::start_keys:
      return {tick, none, StartKeys()};
    case Form::freeze:
      return {tick, none, Freeze{in.take(1) != 0}};
    case Form::transition: {
      TakenTransition taken;
      in.number(taken.index);
      return {tick, read_controller(reading), taken};
    }
    case Form::plain_play:
      if (const PlainPlay play = read_play(in, library); in.ok()) {
        command = play.command(library, tick);
      }
      break;
    case Form::command: {
      WireArchive archive(in, names, now);
      read_fields(archive, command, library);
      break;
    }
  }
  const std::uint32_t controller = read_controller(reading);
  in.require(is_complete({tick, controller, command}));
  return {tick, controller, command, in.take(1) != 0};
}

void UpdateCoder::write_input(BitWriter& out, const InputSample& sample, Tick age,
                              const LibraryData& library, const ControllerNames& names) {
  const auto known = std::ranges::find_if(
      inputs_, [&](const InputSeries& series) { return series.last.is_same_input(sample); });
  const auto place = static_cast<std::size_t>(known - inputs_.begin());
  out.bits(place, width_for(inputs_.size() + 1));
  if (known != inputs_.end()) {
    known->write_next(out, sample, library);
  } else {
    out.bits(sample.kind, input_kind_bits);
    if (sample.has_controller()) {
      write_controller(out, sample.subject, names);
    }
    transfer_sample(out, sample, library);
    if (sample.kind == InputSample::Kind::variable) {
      transfer_finer_bits(out, sample.finer_bits);
    }
    inputs_.emplace_back().last = sample;
  }
  move_to_end(place, age);
}

ChangeRecord UpdateCoder::read_input(const ReadContext& reading, Tick age) {
  BitReader& in = reading.in;
  const auto place = static_cast<std::size_t>(in.take(width_for(inputs_.size() + 1)));
  in.require(place <= inputs_.size() && place < count_inputs(reading.library));
  if (!in.ok()) {
    return {};
  }
  if (place < inputs_.size()) {
    inputs_[place].read_next(in);
  } else {
    InputSample& sample = inputs_.emplace_back().last;
    in.bits(sample.kind, input_kind_bits);
    sample.subject = sample.has_controller() ? read_controller(reading) : 0;
    transfer_sample(in, sample, reading.library);
    if (sample.kind == InputSample::Kind::variable) {
      transfer_finer_bits(in, sample.finer_bits);
    }
  }
  move_to_end(place, age);
  return change_of(inputs_.back(), in, reading.library, reading.now);
}

void UpdateCoder::write_controller(BitWriter& out, std::uint32_t name,
                                   const ControllerNames& names) {
  const auto known = std::ranges::find(controllers_, name);
  out.bits(known - controllers_.begin(), width_for(controllers_.size() + 1));
  if (known == controllers_.end()) {
    out.text(names[name]);
    controllers_.push_back(name);
  }
}

std::uint32_t UpdateCoder::read_controller(const ReadContext& reading) {
  BitReader& in = reading.in;
  const auto place = static_cast<std::size_t>(in.take(width_for(controllers_.size() + 1)));
  if (place < controllers_.size()) {
    return controllers_[place];
  }
  in.require(place == controllers_.size() && place < limits::controllers_per_entity);
  WireArchive archive(in, reading.names, reading.now);
  return controllers_.emplace_back(archive.controller({.kind = StateField::Kind::own_name}, none));
}

void UpdateCoder::move_to_end(std::size_t place, Tick age) {
  const auto moved = inputs_.begin() + static_cast<std::ptrdiff_t>(place);
  std::rotate(moved, moved + 1, inputs_.end());
  inputs_.back().age = age;
}

void UpdateCoder::end_update() {
  for (InputSeries& series : inputs_) {
    // One that was not set has stopped moving.
    series.slope = series.idle_updates++ == 0 ? series.slope : 0;
  }
  std::erase_if(inputs_,
                [](const InputSeries& series) { return series.idle_updates > max_idle_updates; });
}

void UpdateCoder::write_context(BitWriter& out, const EntityState& state,
                                const LibraryData& library) const {
  out.list(controllers_, 0, [&](std::uint32_t name) { write_place(out, state, name); });
  out.list(inputs_, 0, [&](const InputSeries& series) {
    out.bits(series.last.kind, input_kind_bits);
    if (series.last.has_controller()) {
      write_place(out, state, series.last.subject);
    }
    transfer_series(out, series, library);
  });
}

void UpdateCoder::read_context(BitReader& in, const EntityState& state,
                               const LibraryData& library) {
  in.list(controllers_, limits::controllers_per_entity,
          [&](std::uint32_t& name) { name = read_place(in, state); });
  in.list(inputs_, count_inputs(library), [&](InputSeries& series) {
    in.bits(series.last.kind, input_kind_bits);
    if (series.last.has_controller()) {
      series.last.subject = read_place(in, state);
    }
    transfer_series(in, series, library);
  });
}

}  // namespace tactus::detail
