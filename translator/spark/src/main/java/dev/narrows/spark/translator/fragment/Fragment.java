package dev.narrows.spark.translator.fragment;

import dev.narrows.spark.translator.plan.Operator;
import java.util.List;

/**
 * Translated operators.
 *
 * @param leaves what each task must give as the plan's inputs, in their order
 * @param sorts whether the plan sorts, so that the order of its rows may matter
 */
@SuppressWarnings("ArrayRecordComponent") // It is only passed on, and never compared.
public record Fragment(Operator root, byte[] plan, List<Piece> leaves, boolean sorts) {}
