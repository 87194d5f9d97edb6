package instant

import (
	"assay/internal/locale"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
)

// Knowing returns a planner that also reads phrases in these senses.
func (p *Planner) Knowing(senses []lex.Sense) *Planner {
	knowing := *p
	knowing.lexer, knowing.trials, knowing.understood, knowing.readsBack = p.lexer.Knowing(senses), newMemo(), newFrames(), newFrames()
	return &knowing
}

// Schema holds the things that a sense may name.
func (p *Planner) Schema() *schema.Schema { return p.schema }

// Scan finds the meanings of a text's words, and plans nothing.
func (p *Planner) Scan(text string, fallback locale.Language) *lex.Question {
	return p.lexer.Scan(text, fallback, false)
}
