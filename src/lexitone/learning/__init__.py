"""What several kinds of training share: vectors, kernels and statistics."""
