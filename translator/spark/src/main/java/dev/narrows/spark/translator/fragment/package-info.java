/**
 * Stages mode: adjacent physical operators as one Substrait plan, which each task runs over its own
 * files and rows.
 */
@NullMarked
package dev.narrows.spark.translator.fragment;

import org.jspecify.annotations.NullMarked;
