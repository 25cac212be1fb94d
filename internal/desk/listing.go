package desk

import (
	"cmp"
	"context"
	"time"

	"github.com/drawhall/drawhall/internal/store"
)

// The sizes of a page of a list.
const (
	usualPage = 50
	MaxPage   = 200
)

func pageSize(asked int) int { return min(cmp.Or(max(asked, 0), usualPage), MaxPage) }

// A Listing is a tournament in a list.
type Listing struct {
	ID        TournamentID
	Name      string
	Published bool
	Created   time.Time
	Role      Role
}

// Listings is a page of tournaments, the newest first.
type Listings struct {
	Items []Listing
	Next  string // asks for the next page; empty on the last
}

// Published lists the published tournaments. With a size of 0 a page has the usual one.
func (d *Desk) Published(ctx context.Context, actor Actor, after string, size int) (Listings, error) {
	return d.list(ctx, (*store.Tx).Published, actor, after, size)
}

// Own is like Published, for the tournaments in which the actor has a role.
func (d *Desk) Own(ctx context.Context, actor Actor, after string, size int) (Listings, error) {
	if err := actor.Require(Guest); err != nil {
		return Listings{}, err
	}
	return d.list(ctx, (*store.Tx).Own, actor, after, size)
}

type lister func(*store.Tx, AccountID, store.Page) ([]store.Listing, string, error)

func (d *Desk) list(ctx context.Context, list lister, actor Actor, after string, size int) (Listings, error) {
	return Read(ctx, d, func(tx *store.Tx) (Listings, error) {
		rows, next, err := list(tx, actor.Account.ID, store.Page{After: after, Size: pageSize(size)})
		page := Listings{Next: next}
		for _, row := range rows {
			page.Items = append(page.Items, Listing{row.ID, row.Name, row.Published, row.Created, ParseRole(row.Role)})
		}
		return page, err
	})
}
