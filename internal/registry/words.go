package registry

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"assay/internal/auth"
	"assay/internal/paging"
	"assay/internal/planner/teach"
	"assay/internal/problem"
)

// glossary shows everyone's words to those who may edit the source.
func (r *Registry) glossary(ctx context.Context, caller auth.Caller, id string) (teach.Glossary, error) {
	s, err := r.find(ctx, caller, id)
	g := r.config.Pool.Glossary(caller)
	g.Editor = err == nil && s.isManagedBy(caller)
	return g, err
}

// Words returns what members taught a source, newest first.
func (r *Registry) Words(ctx context.Context, caller auth.Caller, id string, page paging.Request) (paging.Page[teach.Word], error) {
	g, err := r.glossary(ctx, caller, id)
	if err != nil {
		return paging.Page[teach.Word]{}, err
	}
	w, err := r.Open(ctx, caller, []string{id})
	if err != nil {
		return paging.Page[teach.Word]{}, err
	}
	defer w.Release()
	all, err := w.Parts[0].Words.List(ctx, g, id)
	if len(w.Marks) > 0 {
		// A word that means nothing to this caller may stand for what is kept from them.
		all = slices.DeleteFunc(all, func(word teach.Word) bool { return w.Parts[0].Words == nil || word.Status == teach.Lapsed })
	}
	cursor := func(w teach.Word) string { return fmt.Sprintf("%019d%s", w.TaughtAt.UnixMicro(), w.ID) }
	all = slices.DeleteFunc(all, func(w teach.Word) bool { return page.After != "" && cursor(w) >= page.After })
	return paging.Of(page, all, cursor), err
}

func (r *Registry) word(ctx context.Context, caller auth.Caller, id, wordID string) (teach.Glossary, teach.Word, error) {
	g, err := r.glossary(ctx, caller, id)
	if err != nil {
		return g, teach.Word{}, err
	}
	all, err := g.Of(ctx, id)
	if at := slices.IndexFunc(all, func(w teach.Word) bool { return w.ID == wordID }); at >= 0 {
		return g, all[at], err
	}
	return g, teach.Word{}, cmp.Or[error](err, problem.Missing("word"))
}

// ApproveWord lets a word serve everyone. It becomes a synonym in the catalog, unless it stands for a value or for nothing.
func (r *Registry) ApproveWord(ctx context.Context, caller auth.Caller, id, wordID string) error {
	g, w, err := r.word(ctx, caller, id, wordID)
	if err == nil {
		_, err = r.findManaged(ctx, caller, id)
	}
	if err != nil {
		return err
	}
	thing, isSynonym := w.Meaning.Thing()
	if !isSynonym {
		return g.Share(ctx, w)
	}
	if _, err := r.TeachWord(ctx, caller, id, Word{thing, w.Text}); err != nil {
		return err
	}
	return g.Forget(ctx, w.ID)
}

// ForgetWord deletes a word: the caller's own, or anyone's if they may edit the source.
func (r *Registry) ForgetWord(ctx context.Context, caller auth.Caller, id, wordID string) error {
	g, w, err := r.word(ctx, caller, id, wordID)
	if err == nil && w.Author != caller.ID {
		_, err = r.findManaged(ctx, caller, id)
	}
	if err != nil {
		return err
	}
	return g.Forget(ctx, w.ID)
}
