package exhibit

import "assay/internal/locale"

// Citation is a passage of a document that an answer rests on.
type Citation struct {
	// Document is the file's name, and Page starts at 1.
	Document string `json:"document"`
	Page     int    `json:"page"`
	// Quote runs from the first of the Marks to the last, as the document has it.
	Quote string `json:"quote"`
	// Source and Path say where the file is, and Pages how many it has.
	Source string `json:"source,omitempty"`
	Path   string `json:"path,omitempty"`
	Pages  int    `json:"pages,omitempty"`
	// Passage is the text around the quote, under Heading. Marks are its answering sentences or rows, in order.
	Heading string   `json:"heading,omitempty"`
	Passage string   `json:"passage,omitempty"`
	Marks   []string `json:"marks,omitempty"`
}

// Place names the document, and the page if it has several.
func (c Citation) Place() locale.Message {
	if c.Pages > 1 {
		return locale.M("documents.place.page", "document", c.Document, "page", c.Page)
	}
	return locale.M("documents.place", "document", c.Document)
}
