package dev.narrows.executor.profile;

import java.util.Optional;
import java.util.OptionalLong;

/**
 * What an operator, a relation of the plan or a whole run gave and took.
 *
 * @param rows those that it handed on, which are fewer than it has where some work of a later join,
 *     aggregate or limit was done first. Absent if the optimizer left no point at which they can be
 *     counted.
 * @param work absent for a relation of which no operator is left
 */
public record Figures(OptionalLong rows, Optional<Work> work) {}
