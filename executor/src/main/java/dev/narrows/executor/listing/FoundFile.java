package dev.narrows.executor.listing;

import dev.narrows.executor.plan.Location;
import java.util.List;

/**
 * A regular file that a query may read.
 *
 * @param partitions the names of the {@code key=value} folders by which the file was reached
 * @param location what the file was found for
 */
public record FoundFile(
    FileAddress address, FileVersion version, List<String> partitions, Location location) {}
