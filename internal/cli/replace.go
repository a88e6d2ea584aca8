package cli

import (
	"context"
	"fmt"
	"strings"
)

// MayReplace asks before a file is replaced. With no terminal to ask on, a script gets what it asked for.
func (c *Console) MayReplace(ctx context.Context, name string) error {
	if !c.interactive() {
		return nil
	}
	if typed, err := c.ask(ctx, name+" exists. Replace it? Type yes: "); err != nil || !saysYes(typed) {
		return fmt.Errorf("%s was left as it is", name)
	}
	return nil
}

// MayDelete asks before a folder is deleted, unless the command line has said yes.
func (c *Console) MayDelete(ctx context.Context, folder string, consent Consent) error {
	if consent.Yes {
		return nil
	}
	if !c.interactive() {
		return fmt.Errorf("there is no terminal to confirm on: pass --yes to delete %s", folder)
	}
	if typed, err := c.ask(ctx, "Delete "+folder+", with anything that you have put in it? Type yes: "); err != nil || !saysYes(typed) {
		return fmt.Errorf("%s was left as it is", folder)
	}
	return nil
}

func saysYes(typed string) bool {
	return strings.EqualFold(typed, "yes") || strings.EqualFold(typed, "y")
}
