//! Cubes of any size, their move notation and the ant. Knows nothing of the language.
