/** The translations of Spark's operators, each apart from its inputs. */
@NullMarked
package dev.narrows.spark.translator.relation;

import org.jspecify.annotations.NullMarked;
