package dev.narrows.spark.translator.fragment;

/** Marks a leaf among a fragment's operators that stands for rows from outside it. */
public interface FragmentInput {}
