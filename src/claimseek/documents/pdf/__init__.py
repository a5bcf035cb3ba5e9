"""From a PDF to the texts and tables that a person sees on its pages."""
