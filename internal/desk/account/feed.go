package account

import (
	"context"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/live"
)

// rightsTopic changes when anybody loses a token or a role.
const rightsTopic = "rights"

// Feed makes a feed of what render finds in a tournament, for a viewer who came
// with a secret or none. Feeds with one name must read and need the same.
//
// What the public may see is read as the public, once for everybody. All else is
// read for each session or token. Either way render must authorise the actor that
// it is given, so nothing more is sent to one who has lost the right.
func (svc *Service) Feed(
	v *desk.View, need desk.Role, secret desk.Secret, name string,
	render func(context.Context, desk.Actor) ([]live.Event, error), more ...live.Topic,
) live.Feed {
	key := string(v.ID) + " " + name
	if v.Published && need == desk.Public {
		secret = ""
	} else {
		key = desk.Digest(string(secret)) + " " + key
		more = append(more, rightsTopic)
	}
	return live.Feed{
		Key: key, Topics: append(more, desk.TournamentTopic(v.ID)), Staff: v.Role > desk.Public,
		Read: func(ctx context.Context) (_ []live.Event, err error) {
			var actor desk.Actor
			if secret != "" {
				if actor, err = svc.Authenticate(ctx, secret); err != nil {
					return nil, err
				}
			}
			return render(ctx, actor)
		},
	}
}
