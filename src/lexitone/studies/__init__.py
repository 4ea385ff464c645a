"""Human studies: samples, sheets, answers and agreement."""
