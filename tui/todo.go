package tui

func (a *app) guideItems(string) []*item   { return nil }
func (a *app) hostBindings(*run) []binding { return nil }
