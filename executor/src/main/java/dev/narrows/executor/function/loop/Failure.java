package dev.narrows.executor.function.loop;

import dev.narrows.executor.error.ErrorCode;

/** Why a row has no ordinary result, and the Substrait option that says what happens then. */
public enum Failure {
  OVERFLOW(ErrorCode.OUT_OF_RANGE, "overflow", "The result is out of range"),
  DIVISION_BY_ZERO(ErrorCode.DIVISION_BY_ZERO, "on_division_by_zero", "Division by zero"),
  MODULUS_BY_ZERO(ErrorCode.DIVISION_BY_ZERO, "on_domain_error", "Division by zero"),
  DOMAIN(ErrorCode.INVALID_VALUE, "on_domain_error", "The result is undefined"),
  LOGARITHM_OF_ZERO(ErrorCode.INVALID_VALUE, "on_log_zero", "Zero has no logarithm"),
  COMPLEX(ErrorCode.INVALID_VALUE, "complex_number_result", "The result is a complex number"),
  MALFORMED(ErrorCode.INVALID_VALUE, "", "The text is not a value of the type"),
  NEGATIVE_LENGTH(ErrorCode.INVALID_VALUE, "", "The length is negative"),
  NEGATIVE_START(ErrorCode.INVALID_VALUE, "", "The start is negative"),
  NEGATIVE_ROWS(ErrorCode.INVALID_VALUE, "", "LIMIT and OFFSET can't be negative"),
  FIELD_ZERO(ErrorCode.INVALID_VALUE, "", "Fields count from 1, or from -1 at the end"),
  DANGLING_ESCAPE(ErrorCode.INVALID_VALUE, "", "The pattern ends with an escape character"),
  NEGATIVE_SHIFT(ErrorCode.INVALID_VALUE, "", "The number of bits is negative"),
  NOT_WHOLE(ErrorCode.INVALID_VALUE, "", "The decimal has a scale other than 0"),
  NO_BUCKETS(ErrorCode.INVALID_VALUE, "", "Buckets need a count above 0 and two finite bounds"),
  NOT_FROM_ONE(ErrorCode.INVALID_VALUE, "", "Positions and occurrences count from 1"),
  NO_ELEMENT(ErrorCode.OUT_OF_RANGE, "", "The list has no element at this place"),
  NEGATIVE_GROUP(ErrorCode.INVALID_VALUE, "", "The group is negative"),
  NO_CHARACTER(ErrorCode.INVALID_VALUE, "", "No character has this code"),
  /** Never gives NULL. */
  UNSETTLED(ErrorCode.UNSUPPORTED, "", "Spark's result for this rare value is not known"),
  NOT_ONE_CHARACTER(ErrorCode.INVALID_VALUE, "", "The last argument is not one character"),
  NOT_ENCODED(ErrorCode.INVALID_VALUE, "", "The value is not in this encoding"),
  TOO_COSTLY(ErrorCode.LIMIT_EXCEEDED, "", "A string is past the limit of 16,384 characters"),
  RAISED(ErrorCode.INVALID_VALUE, "", "The query raises an error"),
  /** Always gives NULL. */
  NO_RESULT(ErrorCode.INTERNAL, "", "There is no result"),
  TOO_LONG(ErrorCode.LIMIT_EXCEEDED, "", "The result is past the limit of 1 GB"),
  WRONG_LENGTH(ErrorCode.INVALID_VALUE, "", "The value has another length than the type"),
  INTERVAL_PART(ErrorCode.INVALID_VALUE, "", "The interval has a part that the type lacks"),
  NO_SUCH_TIME(ErrorCode.INVALID_VALUE, "on_invalid_time", "There is no such date or time"),
  FORMAT_MISMATCH(ErrorCode.INVALID_VALUE, "on_invalid_time", "The text does not match the format"),
  STRIDE(ErrorCode.INVALID_VALUE, "", "The stride is not a positive number of the type's units"),
  CALENDAR_FORMAT(ErrorCode.INVALID_VALUE, "", "The format needs a date, and not an interval"),
  TIME_ZONE(ErrorCode.INVALID_VALUE, "", "The time zone is not known");

  final ErrorCode code;
  final String option;
  final String message;

  Failure(ErrorCode code, String option, String message) {
    this.code = code;
    this.option = option;
    this.message = message;
  }
}
