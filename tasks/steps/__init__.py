"""The steps that engines are built from: splitting, easier words, explanations and shortening."""
