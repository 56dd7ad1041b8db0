/**
 * A run's profile for people to read, as text and as a page. A plan may be thousands of operators
 * deep, so a report is a flat list, and nothing that writes one recurses. All of a report's words
 * are plain text until they are put into the page.
 */
@NullMarked
package dev.narrows.executor.profile.report;

import org.jspecify.annotations.NullMarked;
