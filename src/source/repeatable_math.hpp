#pragma once

// The C library's functions differ in their last bits between platforms. These use only operations
// whose results IEEE 754 defines, so a bake gives the same pack everywhere.
namespace tactus::repeatable {

/// Within 1e-15 for angles up to a million radians.
double sin(double angle);
double cos(double angle);

/// The numbers must be finite.
double atan2(double y, double x);

/// The cosine is clamped to its range.
double acos(double cosine);

/// The value must be positive and finite.
double log2(double value);

/// The base must be finite and not negative, and the exponent positive.
double pow(double base, double exponent);

}  // namespace tactus::repeatable
