package conversation

import (
	"context"

	"assay/internal/analyst"
	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/conversation/complete"
	"assay/internal/workspace"
)

// mostStarters is how many questions a page starts with.
const mostStarters = 6

// Starters returns questions that some sources will answer with no model. With no data there are none.
func (s *Service) Starters(ctx context.Context, caller auth.Caller, sources []string) ([]string, error) {
	starters := []string{}
	err := s.within(ctx, caller, sources, func(w *workspace.Workspace) {
		bySource := make([][]string, min(len(w.Parts), mostStarters))
		for i := range bySource {
			scope, word := w.Runner.Scope, w.Parts[i].Ask
			if scope.Catalog = w.Parts[i].Catalog; len(w.Parts) == 1 {
				word = func(question string) string { return question }
			}
			var candidates []string
			for _, question := range (answer.Narrator{Language: caller.Speaks(), Scope: scope, Documents: w.Parts[i].Documents}).Starters() {
				candidates = append(candidates, word(question))
			}
			bySource[i] = analyst.Understood(ctx, w.Planners, w.Runner, candidates)
		}
		for rank := range mostStarters {
			for _, questions := range bySource {
				if rank < len(questions) && len(starters) < mostStarters {
					starters = append(starters, questions[rank])
				}
			}
		}
	})
	return starters, err
}

// Suggestions completes the words at the end of what has been typed.
func (s *Service) Suggestions(ctx context.Context, caller auth.Caller, sources []string, typed string) ([]complete.Suggestion,
	error) {
	found := []complete.Suggestion{}
	err := s.within(ctx, caller, sources, func(w *workspace.Workspace) { found = complete.Text(typed, w.Parts, caller.Speaks()) })
	return found, err
}

// within opens sources for some work, which it skips for a caller who has none.
func (s *Service) within(ctx context.Context, caller auth.Caller, sources []string, work func(*workspace.Workspace)) error {
	if len(sources) == 0 {
		if usable, err := s.config.Workspaces.Usable(ctx, caller); err != nil || len(usable) == 0 {
			return err
		}
	}
	w, err := s.config.Workspaces.Open(ctx, caller, sources)
	if err != nil {
		return err
	}
	defer w.Release()
	work(w)
	return ctx.Err()
}

// Command is an entry of the "/" menu. When it is registered, Description and a question's Text are keys of messages.
type Command struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Action      string `json:"action" enum:"ask,sql,confirm,wrong,retry,new,share,open"`
	Text        string `json:"text,omitempty" doc:"The question to ask, or the path to open."`
	// Role is the least that is offered it.
	Role auth.Role `json:"-"`
}

var commands = []Command{
	{"/help", "conversation.command.help", "ask", "conversation.command.help.text", auth.Viewer},
	{"/tables", "conversation.command.tables", "ask", "conversation.command.tables.text", auth.Viewer},
	{"/sql", "conversation.command.sql", "sql", "", auth.Viewer},
	{"/confirm", "conversation.command.confirm", "confirm", "", auth.Member},
	{"/wrong", "conversation.command.wrong", "wrong", "", auth.Viewer},
	{"/retry", "conversation.command.retry", "retry", "", auth.Viewer},
	{"/share", "conversation.command.share", "share", "", auth.Member},
	{"/new", "conversation.command.new", "new", "", auth.Viewer},
}

// AddCommand adds to the "/" menu. Call it while wiring, before the first request.
func (s *Service) AddCommand(c Command) { s.commands = append(s.commands, c) }

// Commands returns the caller's "/" menu, in their language.
func (s *Service) Commands(caller auth.Caller) []Command {
	offered := []Command{}
	for _, c := range s.commands {
		if caller.Is(c.Role) {
			c.Description, c.Text = caller.Speaks().Template(c.Description), caller.Speaks().Template(c.Text)
			offered = append(offered, c)
		}
	}
	return offered
}
