SELECT pg_catalog.set_config('search_path', '', false);
CREATE FUNCTION public.places_emptied_insert() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$ BEGIN PERFORM pg_advisory_xact_lock(1919251317); DELETE FROM games_placecount WHERE id = NEW.id;  RETURN NULL; END $$;
CREATE FUNCTION public.places_emptied_update() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$ BEGIN PERFORM pg_advisory_xact_lock(1919251317); DELETE FROM games_placecount WHERE id = NEW.id;  RETURN NULL; END $$;
CREATE FUNCTION public.places_games_rating_delete() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$ BEGIN PERFORM pg_advisory_xact_lock(1919251317); INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT OLD.board, CAST('rating' AS text), column1, -CAST(trunc(OLD.mu) AS integer), CASE WHEN column1 >= 1 THEN -OLD.mu ELSE 0 END, CASE WHEN column1 = 2 THEN OLD.player_id / 512 ELSE 0 END, -1 FROM (VALUES (0), (1), (2)) AS depths  WHERE OLD.played > 0 AND (SELECT is_active FROM games_player WHERE id = OLD.player_id)  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players;  RETURN NULL; END $$;
CREATE FUNCTION public.places_games_rating_insert() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$ BEGIN PERFORM pg_advisory_xact_lock(1919251317); INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT NEW.board, CAST('rating' AS text), column1, -CAST(trunc(NEW.mu) AS integer), CASE WHEN column1 >= 1 THEN -NEW.mu ELSE 0 END, CASE WHEN column1 = 2 THEN NEW.player_id / 512 ELSE 0 END, 1 FROM (VALUES (0), (1), (2)) AS depths  WHERE NEW.played > 0 AND (SELECT is_active FROM games_player WHERE id = NEW.player_id)  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players;  RETURN NULL; END $$;
CREATE FUNCTION public.places_games_rating_update() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$ BEGIN PERFORM pg_advisory_xact_lock(1919251317); INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT NEW.board, CAST('rating' AS text), column1, -CAST(trunc(NEW.mu) AS integer), CASE WHEN column1 >= 1 THEN -NEW.mu ELSE 0 END, CASE WHEN column1 = 2 THEN NEW.player_id / 512 ELSE 0 END, 1 FROM (VALUES (0), (1), (2)) AS depths  WHERE NEW.played > 0 AND (SELECT is_active FROM games_player WHERE id = NEW.player_id)  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players; INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT OLD.board, CAST('rating' AS text), column1, -CAST(trunc(OLD.mu) AS integer), CASE WHEN column1 >= 1 THEN -OLD.mu ELSE 0 END, CASE WHEN column1 = 2 THEN OLD.player_id / 512 ELSE 0 END, -1 FROM (VALUES (0), (1), (2)) AS depths  WHERE OLD.played > 0 AND (SELECT is_active FROM games_player WHERE id = OLD.player_id)  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players;  RETURN NULL; END $$;
CREATE FUNCTION public.places_games_solostanding_delete() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$ BEGIN PERFORM pg_advisory_xact_lock(1919251317); INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT OLD.board, CAST('level' AS text), column1, -OLD.strength, CASE WHEN column1 >= 1 THEN -OLD.wins ELSE 0 END, CASE WHEN column1 = 2 THEN OLD.player_id / 512 ELSE 0 END, -1 FROM (VALUES (0), (1), (2)) AS depths  WHERE OLD.wins > 0 AND (SELECT is_active FROM games_player WHERE id = OLD.player_id)  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players;  RETURN NULL; END $$;
CREATE FUNCTION public.places_games_solostanding_insert() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$ BEGIN PERFORM pg_advisory_xact_lock(1919251317); INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT NEW.board, CAST('level' AS text), column1, -NEW.strength, CASE WHEN column1 >= 1 THEN -NEW.wins ELSE 0 END, CASE WHEN column1 = 2 THEN NEW.player_id / 512 ELSE 0 END, 1 FROM (VALUES (0), (1), (2)) AS depths  WHERE NEW.wins > 0 AND (SELECT is_active FROM games_player WHERE id = NEW.player_id)  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players;  RETURN NULL; END $$;
CREATE FUNCTION public.places_games_solostanding_update() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$ BEGIN PERFORM pg_advisory_xact_lock(1919251317); INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT NEW.board, CAST('level' AS text), column1, -NEW.strength, CASE WHEN column1 >= 1 THEN -NEW.wins ELSE 0 END, CASE WHEN column1 = 2 THEN NEW.player_id / 512 ELSE 0 END, 1 FROM (VALUES (0), (1), (2)) AS depths  WHERE NEW.wins > 0 AND (SELECT is_active FROM games_player WHERE id = NEW.player_id)  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players; INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT OLD.board, CAST('level' AS text), column1, -OLD.strength, CASE WHEN column1 >= 1 THEN -OLD.wins ELSE 0 END, CASE WHEN column1 = 2 THEN OLD.player_id / 512 ELSE 0 END, -1 FROM (VALUES (0), (1), (2)) AS depths  WHERE OLD.wins > 0 AND (SELECT is_active FROM games_player WHERE id = OLD.player_id)  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players;  RETURN NULL; END $$;
CREATE FUNCTION public.places_games_standing_delete() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$ BEGIN PERFORM pg_advisory_xact_lock(1919251317); INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT OLD.board, OLD.period, column1, -OLD.wins, CASE WHEN column1 >= 1 THEN OLD.played ELSE 0 END, CASE WHEN column1 = 2 THEN OLD.player_id / 512 ELSE 0 END, -1 FROM (VALUES (0), (1), (2)) AS depths  WHERE OLD.played > 0 AND (SELECT is_active FROM games_player WHERE id = OLD.player_id)  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players;  RETURN NULL; END $$;
CREATE FUNCTION public.places_games_standing_insert() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$ BEGIN PERFORM pg_advisory_xact_lock(1919251317); INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT NEW.board, NEW.period, column1, -NEW.wins, CASE WHEN column1 >= 1 THEN NEW.played ELSE 0 END, CASE WHEN column1 = 2 THEN NEW.player_id / 512 ELSE 0 END, 1 FROM (VALUES (0), (1), (2)) AS depths  WHERE NEW.played > 0 AND (SELECT is_active FROM games_player WHERE id = NEW.player_id)  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players;  RETURN NULL; END $$;
CREATE FUNCTION public.places_games_standing_update() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$ BEGIN PERFORM pg_advisory_xact_lock(1919251317); INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT NEW.board, NEW.period, column1, -NEW.wins, CASE WHEN column1 >= 1 THEN NEW.played ELSE 0 END, CASE WHEN column1 = 2 THEN NEW.player_id / 512 ELSE 0 END, 1 FROM (VALUES (0), (1), (2)) AS depths  WHERE NEW.played > 0 AND (SELECT is_active FROM games_player WHERE id = NEW.player_id)  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players; INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT OLD.board, OLD.period, column1, -OLD.wins, CASE WHEN column1 >= 1 THEN OLD.played ELSE 0 END, CASE WHEN column1 = 2 THEN OLD.player_id / 512 ELSE 0 END, -1 FROM (VALUES (0), (1), (2)) AS depths  WHERE OLD.played > 0 AND (SELECT is_active FROM games_player WHERE id = OLD.player_id)  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players;  RETURN NULL; END $$;
CREATE FUNCTION public.places_player() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$ BEGIN PERFORM pg_advisory_xact_lock(1919251317); INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT entry.board, entry.period, column1, -entry.wins, CASE WHEN column1 >= 1 THEN entry.played ELSE 0 END, CASE WHEN column1 = 2 THEN entry.player_id / 512 ELSE 0 END, CASE WHEN NEW.is_active THEN 1 ELSE -1 END FROM (VALUES (0), (1), (2)) AS depths , games_standing AS entry WHERE entry.played > 0 AND entry.player_id = NEW.id  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players; INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT entry.board, CAST('rating' AS text), column1, -CAST(trunc(entry.mu) AS integer), CASE WHEN column1 >= 1 THEN -entry.mu ELSE 0 END, CASE WHEN column1 = 2 THEN entry.player_id / 512 ELSE 0 END, CASE WHEN NEW.is_active THEN 1 ELSE -1 END FROM (VALUES (0), (1), (2)) AS depths , games_rating AS entry WHERE entry.played > 0 AND entry.player_id = NEW.id  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players; INSERT INTO games_placecount (board, period, depth, band, step, block, players) SELECT entry.board, CAST('level' AS text), column1, -entry.strength, CASE WHEN column1 >= 1 THEN -entry.wins ELSE 0 END, CASE WHEN column1 = 2 THEN entry.player_id / 512 ELSE 0 END, CASE WHEN NEW.is_active THEN 1 ELSE -1 END FROM (VALUES (0), (1), (2)) AS depths , games_solostanding AS entry WHERE entry.wins > 0 AND entry.player_id = NEW.id  ON CONFLICT (board, period, depth, band, step, block) DO UPDATE SET players = games_placecount.players + excluded.players;  RETURN NULL; END $$;
CREATE TABLE public.accounts_seatlink (
    id bigint NOT NULL,
    digest character varying(64) NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    player_id bigint NOT NULL
);
ALTER TABLE public.accounts_seatlink ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.accounts_seatlink_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.accounts_token (
    id bigint NOT NULL,
    label character varying(32) NOT NULL,
    digest character varying(64) NOT NULL,
    created_at timestamp with time zone NOT NULL,
    player_id bigint NOT NULL
);
ALTER TABLE public.accounts_token ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.accounts_token_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_group (
    id integer NOT NULL,
    name character varying(150) NOT NULL
);
ALTER TABLE public.auth_group ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_group_permissions (
    id bigint NOT NULL,
    group_id integer NOT NULL,
    permission_id integer NOT NULL
);
ALTER TABLE public.auth_group_permissions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_permissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_permission (
    id integer NOT NULL,
    name character varying(255) NOT NULL,
    content_type_id integer NOT NULL,
    codename character varying(100) NOT NULL
);
ALTER TABLE public.auth_permission ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_permission_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.clubs_club (
    id bigint NOT NULL,
    code character varying(12) NOT NULL,
    name character varying(48) NOT NULL,
    rules jsonb NOT NULL,
    night integer NOT NULL,
    night_began_at timestamp with time zone,
    played_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    CONSTRAINT clubs_club_night_check CHECK ((night >= 0))
);
ALTER TABLE public.clubs_club ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.clubs_club_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.clubs_clubroom (
    room_id bigint NOT NULL,
    is_open boolean NOT NULL,
    night integer,
    counted_at timestamp with time zone,
    club_id bigint NOT NULL,
    season_id bigint NOT NULL,
    CONSTRAINT clubs_clubroom_night_check CHECK ((night >= 0))
);
CREATE TABLE public.clubs_formercode (
    id bigint NOT NULL,
    code character varying(12) NOT NULL,
    club_id bigint NOT NULL
);
ALTER TABLE public.clubs_formercode ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.clubs_formercode_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.clubs_membership (
    id bigint NOT NULL,
    runs boolean NOT NULL,
    wants_notices boolean NOT NULL,
    is_removed boolean NOT NULL,
    joined_at timestamp with time zone NOT NULL,
    club_id bigint NOT NULL,
    player_id bigint NOT NULL
);
ALTER TABLE public.clubs_membership ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.clubs_membership_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.clubs_pairtally (
    id bigint NOT NULL,
    period character varying(12) NOT NULL,
    board character varying(20) NOT NULL,
    played integer NOT NULL,
    wins integer NOT NULL,
    are_partners boolean NOT NULL,
    losses integer NOT NULL,
    club_id bigint NOT NULL,
    other_id bigint NOT NULL,
    player_id bigint NOT NULL,
    CONSTRAINT clubs_pairtally_losses_check CHECK ((losses >= 0)),
    CONSTRAINT clubs_pairtally_played_check CHECK ((played >= 0)),
    CONSTRAINT clubs_pairtally_wins_check CHECK ((wins >= 0))
);
ALTER TABLE public.clubs_pairtally ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.clubs_pairtally_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.clubs_playertally (
    id bigint NOT NULL,
    period character varying(12) NOT NULL,
    board character varying(20) NOT NULL,
    played integer NOT NULL,
    wins integer NOT NULL,
    points bigint NOT NULL,
    club_id bigint NOT NULL,
    player_id bigint NOT NULL,
    CONSTRAINT clubs_playertally_played_check CHECK ((played >= 0)),
    CONSTRAINT clubs_playertally_wins_check CHECK ((wins >= 0))
);
ALTER TABLE public.clubs_playertally ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.clubs_playertally_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.clubs_result (
    id bigint NOT NULL,
    board character varying(20) NOT NULL,
    side smallint NOT NULL,
    place smallint NOT NULL,
    points integer NOT NULL,
    won boolean NOT NULL,
    player_id bigint NOT NULL,
    table_id bigint NOT NULL,
    CONSTRAINT clubs_result_place_check CHECK ((place >= 0)),
    CONSTRAINT clubs_result_side_check CHECK ((side >= 0))
);
ALTER TABLE public.clubs_result ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.clubs_result_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.clubs_season (
    id bigint NOT NULL,
    number integer NOT NULL,
    name character varying(48) NOT NULL,
    started_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    club_id bigint NOT NULL,
    CONSTRAINT clubs_season_number_check CHECK ((number >= 0))
);
ALTER TABLE public.clubs_season ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.clubs_season_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.daily_dailydeal (
    id bigint NOT NULL,
    day date NOT NULL,
    variant character varying(20) NOT NULL,
    options jsonb NOT NULL,
    bot character varying(8) NOT NULL,
    secret character varying(64) NOT NULL
);
ALTER TABLE public.daily_dailydeal ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.daily_dailydeal_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.daily_entry (
    id bigint NOT NULL,
    outcome character varying(10) NOT NULL,
    margin integer,
    finished_at bigint,
    deal_id bigint NOT NULL,
    player_id bigint NOT NULL,
    room_id bigint NOT NULL
);
ALTER TABLE public.daily_entry ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.daily_entry_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.daily_levelmargin (
    id bigint NOT NULL,
    level character varying(8) NOT NULL,
    margin integer,
    deal_id bigint NOT NULL
);
ALTER TABLE public.daily_levelmargin ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.daily_levelmargin_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.daily_margincount (
    id bigint NOT NULL,
    margin integer NOT NULL,
    players integer NOT NULL,
    deal_id bigint NOT NULL
);
ALTER TABLE public.daily_margincount ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.daily_margincount_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.daily_streak (
    player_id bigint NOT NULL,
    last_day date NOT NULL,
    length integer NOT NULL,
    best integer NOT NULL,
    CONSTRAINT daily_streak_best_check CHECK ((best >= 0)),
    CONSTRAINT daily_streak_length_check CHECK ((length >= 0))
);
CREATE TABLE public.django_admin_log (
    id integer NOT NULL,
    action_time timestamp with time zone NOT NULL,
    object_id text,
    object_repr character varying(200) NOT NULL,
    action_flag smallint NOT NULL,
    change_message text NOT NULL,
    content_type_id integer,
    user_id bigint NOT NULL,
    CONSTRAINT django_admin_log_action_flag_check CHECK ((action_flag >= 0))
);
ALTER TABLE public.django_admin_log ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_admin_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_content_type (
    id integer NOT NULL,
    app_label character varying(100) NOT NULL,
    model character varying(100) NOT NULL
);
ALTER TABLE public.django_content_type ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_content_type_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_migrations (
    id bigint NOT NULL,
    app character varying(255) NOT NULL,
    name character varying(255) NOT NULL,
    applied timestamp with time zone NOT NULL
);
ALTER TABLE public.django_migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_session (
    session_key character varying(40) NOT NULL,
    session_data text NOT NULL,
    expire_date timestamp with time zone NOT NULL
);
CREATE TABLE public.games_block (
    id bigint NOT NULL,
    blocked_id bigint NOT NULL,
    blocker_id bigint NOT NULL
);
ALTER TABLE public.games_block ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_block_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_careertally (
    id bigint NOT NULL,
    board character varying(20) NOT NULL,
    wins integer NOT NULL,
    played integer NOT NULL,
    wins_over_bots integer NOT NULL,
    played_with_bots integer NOT NULL,
    streak integer NOT NULL,
    best_streak integer NOT NULL,
    player_id bigint NOT NULL,
    CONSTRAINT games_careertally_best_streak_check CHECK ((best_streak >= 0)),
    CONSTRAINT games_careertally_played_check CHECK ((played >= 0)),
    CONSTRAINT games_careertally_played_with_bots_check CHECK ((played_with_bots >= 0)),
    CONSTRAINT games_careertally_streak_check CHECK ((streak >= 0)),
    CONSTRAINT games_careertally_wins_check CHECK ((wins >= 0)),
    CONSTRAINT games_careertally_wins_over_bots_check CHECK ((wins_over_bots >= 0))
);
ALTER TABLE public.games_careertally ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_careertally_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_chatline (
    id bigint NOT NULL,
    seat smallint,
    text character varying(280) NOT NULL,
    said_at timestamp with time zone NOT NULL,
    author_id bigint NOT NULL,
    room_id bigint NOT NULL,
    key character varying(40) NOT NULL,
    CONSTRAINT games_chatline_seat_check CHECK ((seat >= 0))
);
ALTER TABLE public.games_chatline ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_chatline_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_lineuptally (
    id bigint NOT NULL,
    lineup character varying(200) NOT NULL,
    party character varying(50) NOT NULL,
    wins integer NOT NULL,
    played integer NOT NULL
);
ALTER TABLE public.games_lineuptally ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_lineuptally_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_matchscore (
    id bigint NOT NULL,
    seat smallint NOT NULL,
    bot character varying(8) NOT NULL,
    board character varying(20) NOT NULL,
    total integer NOT NULL,
    place smallint NOT NULL,
    won boolean NOT NULL,
    was_replaced boolean NOT NULL,
    counted boolean NOT NULL,
    rating_before double precision,
    rating_after double precision,
    was_provisional boolean NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    player_id bigint,
    room_id bigint NOT NULL,
    board_place_after integer,
    board_place_before integer,
    level_faced character varying(8) NOT NULL,
    was_new_best boolean NOT NULL,
    CONSTRAINT games_matchscore_board_place_after_check CHECK ((board_place_after >= 0)),
    CONSTRAINT games_matchscore_board_place_before_check CHECK ((board_place_before >= 0)),
    CONSTRAINT games_matchscore_place_check CHECK ((place >= 0)),
    CONSTRAINT games_matchscore_seat_check CHECK ((seat >= 0)),
    CONSTRAINT games_matchscore_total_check CHECK ((total >= 0))
);
ALTER TABLE public.games_matchscore ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_matchscore_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_move (
    id bigint NOT NULL,
    seq integer NOT NULL,
    text character varying(12) NOT NULL,
    room_id bigint NOT NULL,
    CONSTRAINT games_move_seq_check CHECK ((seq >= 0))
);
ALTER TABLE public.games_move ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_move_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_outboxentry (
    id bigint NOT NULL,
    kind character varying(32) NOT NULL,
    key character varying(64) NOT NULL,
    details jsonb NOT NULL,
    due_at bigint,
    expires_at bigint NOT NULL,
    attempts smallint NOT NULL,
    failure character varying(200) NOT NULL,
    CONSTRAINT games_outboxentry_attempts_check CHECK ((attempts >= 0))
);
ALTER TABLE public.games_outboxentry ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_outboxentry_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_placecount (
    id bigint NOT NULL,
    board character varying(20) NOT NULL,
    period character varying(8) NOT NULL,
    depth smallint NOT NULL,
    band integer NOT NULL,
    step double precision NOT NULL,
    block bigint NOT NULL,
    players integer NOT NULL
);
ALTER TABLE public.games_placecount ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_placecount_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_player (
    id bigint NOT NULL,
    password character varying(128) NOT NULL,
    last_login timestamp with time zone,
    is_superuser boolean NOT NULL,
    public_id character varying(16) NOT NULL,
    username character varying(150),
    name character varying(32) NOT NULL,
    email character varying(254) NOT NULL,
    language character varying(8) NOT NULL,
    wants_turn_emails boolean NOT NULL,
    is_guest boolean NOT NULL,
    is_deleted boolean NOT NULL,
    is_active boolean NOT NULL,
    is_staff boolean NOT NULL,
    date_joined timestamp with time zone NOT NULL,
    login_epoch integer NOT NULL,
    email_is_unconfirmed boolean NOT NULL,
    preferences jsonb NOT NULL,
    preferences_at bigint NOT NULL,
    CONSTRAINT games_player_login_epoch_check CHECK ((login_epoch >= 0))
);
CREATE TABLE public.games_player_groups (
    id bigint NOT NULL,
    player_id bigint NOT NULL,
    group_id integer NOT NULL
);
ALTER TABLE public.games_player_groups ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_player_groups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE public.games_player ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_player_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_player_user_permissions (
    id bigint NOT NULL,
    player_id bigint NOT NULL,
    permission_id integer NOT NULL
);
ALTER TABLE public.games_player_user_permissions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_player_user_permissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_pulse (
    id bigint NOT NULL,
    at bigint NOT NULL,
    key_digest character varying(64) NOT NULL
);
ALTER TABLE public.games_pulse ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_pulse_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_pushsubscription (
    id bigint NOT NULL,
    credential character varying(64) NOT NULL,
    session_key character varying(40) NOT NULL,
    endpoint character varying(2000) NOT NULL,
    p256dh character varying(88) NOT NULL,
    auth character varying(24) NOT NULL,
    server_key character varying(88) NOT NULL,
    language character varying(8) NOT NULL,
    renewed_at bigint NOT NULL,
    player_id bigint NOT NULL
);
ALTER TABLE public.games_pushsubscription ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_pushsubscription_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_ratedmeeting (
    id bigint NOT NULL,
    day integer NOT NULL,
    times integer NOT NULL,
    player_id bigint NOT NULL,
    rival_id bigint NOT NULL,
    CONSTRAINT games_ratedmeeting_day_check CHECK ((day >= 0)),
    CONSTRAINT games_ratedmeeting_times_check CHECK ((times >= 0))
);
ALTER TABLE public.games_ratedmeeting ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_ratedmeeting_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_rating (
    id bigint NOT NULL,
    board character varying(20) NOT NULL,
    mu double precision NOT NULL,
    sigma double precision NOT NULL,
    played integer NOT NULL,
    player_id bigint NOT NULL,
    CONSTRAINT games_rating_played_check CHECK ((played >= 0))
);
ALTER TABLE public.games_rating ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_rating_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_report (
    id bigint NOT NULL,
    reported_at timestamp with time zone NOT NULL,
    is_handled boolean NOT NULL,
    line_id bigint,
    reporter_id bigint NOT NULL,
    author_name character varying(32) NOT NULL,
    room_code character varying(6) NOT NULL,
    text character varying(280) NOT NULL
);
ALTER TABLE public.games_report ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_report_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_review (
    room_id bigint NOT NULL,
    status character varying(8) NOT NULL,
    rounds jsonb NOT NULL,
    result jsonb,
    held_until bigint NOT NULL,
    asked_at bigint NOT NULL,
    asker character varying(16) NOT NULL,
    draft jsonb,
    rounds_done smallint NOT NULL,
    turn bigint NOT NULL,
    is_sketched boolean NOT NULL,
    CONSTRAINT games_review_rounds_done_check CHECK ((rounds_done >= 0))
);
CREATE TABLE public.games_revocation (
    id bigint NOT NULL,
    player_id bigint NOT NULL,
    "only" character varying(64) NOT NULL,
    spare character varying(64) NOT NULL,
    at bigint NOT NULL
);
ALTER TABLE public.games_revocation ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_revocation_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_rivalry (
    id bigint NOT NULL,
    ahead integer NOT NULL,
    level integer NOT NULL,
    behind integer NOT NULL,
    player_id bigint NOT NULL,
    rival_id bigint NOT NULL,
    CONSTRAINT games_rivalry_ahead_check CHECK ((ahead >= 0)),
    CONSTRAINT games_rivalry_behind_check CHECK ((behind >= 0)),
    CONSTRAINT games_rivalry_level_check CHECK ((level >= 0))
);
ALTER TABLE public.games_rivalry ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_rivalry_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_room (
    id bigint NOT NULL,
    code character varying(6) NOT NULL,
    variant character varying(20) NOT NULL,
    seat_count smallint NOT NULL,
    options jsonb NOT NULL,
    chosen_options jsonb NOT NULL,
    preset character varying(20) NOT NULL,
    turn_seconds integer,
    is_public boolean NOT NULL,
    is_paired boolean NOT NULL,
    is_rated boolean NOT NULL,
    host_seat smallint NOT NULL,
    barred jsonb NOT NULL,
    rematch jsonb,
    rev integer NOT NULL,
    seq integer NOT NULL,
    phase character varying(8) NOT NULL,
    round_number smallint NOT NULL,
    turn smallint,
    next_secret character varying(64) NOT NULL,
    deadline bigint,
    active_at bigint NOT NULL,
    end_reason character varying(12) NOT NULL,
    end_seat smallint,
    created_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    kind character varying(12) NOT NULL,
    closed jsonb,
    declined jsonb,
    follows_id bigint,
    paused_after bigint,
    requests jsonb NOT NULL,
    uncounted character varying(12) NOT NULL,
    unrated character varying(12) NOT NULL,
    grace_until bigint,
    is_held boolean NOT NULL,
    totals text,
    sealed_until bigint,
    was_hinted boolean,
    CONSTRAINT games_room_end_seat_check CHECK ((end_seat >= 0)),
    CONSTRAINT games_room_host_seat_check CHECK ((host_seat >= 0)),
    CONSTRAINT games_room_rev_check CHECK ((rev >= 0)),
    CONSTRAINT games_room_round_number_check CHECK ((round_number >= 0)),
    CONSTRAINT games_room_seat_count_check CHECK ((seat_count >= 0)),
    CONSTRAINT games_room_seq_check CHECK ((seq >= 0)),
    CONSTRAINT games_room_turn_check CHECK ((turn >= 0)),
    CONSTRAINT games_room_turn_seconds_check CHECK ((turn_seconds >= 0))
);
ALTER TABLE public.games_room ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_room_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_round (
    id bigint NOT NULL,
    number smallint NOT NULL,
    secret character varying(64) NOT NULL,
    nonces text NOT NULL,
    tiles text NOT NULL,
    lot text NOT NULL,
    events text NOT NULL,
    room_id bigint NOT NULL,
    CONSTRAINT games_round_number_check CHECK ((number >= 0))
);
ALTER TABLE public.games_round ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_round_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_roundscore (
    id bigint NOT NULL,
    round_number smallint NOT NULL,
    seat smallint NOT NULL,
    points integer NOT NULL,
    pips_left integer NOT NULL,
    room_id bigint NOT NULL,
    CONSTRAINT games_roundscore_pips_left_check CHECK ((pips_left >= 0)),
    CONSTRAINT games_roundscore_round_number_check CHECK ((round_number >= 0)),
    CONSTRAINT games_roundscore_seat_check CHECK ((seat >= 0))
);
ALTER TABLE public.games_roundscore ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_roundscore_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_seat (
    id bigint NOT NULL,
    number smallint NOT NULL,
    bot character varying(8) NOT NULL,
    nonce character varying(64),
    timeouts smallint NOT NULL,
    was_replaced boolean NOT NULL,
    vote character varying(8) NOT NULL,
    series_wins integer NOT NULL,
    is_open boolean NOT NULL,
    invited_id bigint,
    player_id bigint,
    room_id bigint NOT NULL,
    nonce_ahead character varying(64),
    CONSTRAINT games_seat_number_check CHECK ((number >= 0)),
    CONSTRAINT games_seat_series_wins_check CHECK ((series_wins >= 0)),
    CONSTRAINT games_seat_timeouts_check CHECK ((timeouts >= 0))
);
ALTER TABLE public.games_seat ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_seat_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_solostanding (
    id bigint NOT NULL,
    board character varying(20) NOT NULL,
    strength smallint NOT NULL,
    wins integer NOT NULL,
    player_id bigint NOT NULL,
    CONSTRAINT games_solostanding_strength_check CHECK ((strength >= 0)),
    CONSTRAINT games_solostanding_wins_check CHECK ((wins >= 0))
);
ALTER TABLE public.games_solostanding ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_solostanding_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_solotally (
    id bigint NOT NULL,
    board character varying(20) NOT NULL,
    level character varying(8) NOT NULL,
    played integer NOT NULL,
    wins integer NOT NULL,
    unaided_wins integer NOT NULL,
    unrecorded_wins integer NOT NULL,
    player_id bigint NOT NULL,
    CONSTRAINT games_solotally_played_check CHECK ((played >= 0)),
    CONSTRAINT games_solotally_unaided_wins_check CHECK ((unaided_wins >= 0)),
    CONSTRAINT games_solotally_unrecorded_wins_check CHECK ((unrecorded_wins >= 0)),
    CONSTRAINT games_solotally_wins_check CHECK ((wins >= 0))
);
ALTER TABLE public.games_solotally ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_solotally_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_standing (
    id bigint NOT NULL,
    board character varying(20) NOT NULL,
    period character varying(8) NOT NULL,
    wins integer NOT NULL,
    played integer NOT NULL,
    player_id bigint NOT NULL,
    CONSTRAINT games_standing_played_check CHECK ((played >= 0)),
    CONSTRAINT games_standing_wins_check CHECK ((wins >= 0))
);
ALTER TABLE public.games_standing ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_standing_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_stuckroom (
    room_id bigint NOT NULL,
    deadline bigint NOT NULL,
    attempts smallint NOT NULL,
    retry_at bigint,
    failure character varying(200) NOT NULL,
    CONSTRAINT games_stuckroom_attempts_check CHECK ((attempts >= 0))
);
CREATE TABLE public.lobby_pair (
    id bigint NOT NULL,
    token character varying(32) NOT NULL,
    game character varying(20) NOT NULL,
    made_at bigint NOT NULL,
    friend_id bigint,
    host_id bigint NOT NULL
);
ALTER TABLE public.lobby_pair ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.lobby_pair_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.lobby_savedrules (
    id bigint NOT NULL,
    title character varying(32) NOT NULL,
    choices jsonb NOT NULL,
    player_id bigint NOT NULL
);
ALTER TABLE public.lobby_savedrules ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.lobby_savedrules_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.lobby_seek (
    id bigint NOT NULL,
    game character varying(20) NOT NULL,
    rating double precision NOT NULL,
    since bigint NOT NULL,
    seen_at bigint NOT NULL,
    player_id bigint NOT NULL,
    was_stood_up boolean NOT NULL,
    pair character varying(32) NOT NULL
);
ALTER TABLE public.lobby_seek ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.lobby_seek_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.puzzles_attempt (
    id bigint NOT NULL,
    puzzle character varying(16) NOT NULL,
    is_right boolean NOT NULL,
    at bigint NOT NULL,
    player_id bigint NOT NULL
);
ALTER TABLE public.puzzles_attempt ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.puzzles_attempt_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.server_keptkey (
    id bigint NOT NULL,
    secret text NOT NULL
);
ALTER TABLE public.server_keptkey ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.server_keptkey_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.tournaments_entrant (
    id bigint NOT NULL,
    side integer NOT NULL,
    status character varying(10) NOT NULL,
    is_open boolean NOT NULL,
    player_id bigint NOT NULL,
    tournament_id bigint NOT NULL,
    CONSTRAINT tournaments_entrant_side_check CHECK ((side >= 0))
);
ALTER TABLE public.tournaments_entrant ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.tournaments_entrant_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.tournaments_table (
    id bigint NOT NULL,
    round smallint NOT NULL,
    number smallint NOT NULL,
    leg smallint NOT NULL,
    sides jsonb NOT NULL,
    is_open boolean NOT NULL,
    places jsonb NOT NULL,
    totals jsonb NOT NULL,
    was_played_out boolean NOT NULL,
    places_as_played jsonb NOT NULL,
    note character varying(120) NOT NULL,
    room_id bigint,
    tournament_id bigint NOT NULL,
    CONSTRAINT tournaments_table_leg_check CHECK ((leg >= 0)),
    CONSTRAINT tournaments_table_number_check CHECK ((number >= 0)),
    CONSTRAINT tournaments_table_round_check CHECK ((round >= 0))
);
ALTER TABLE public.tournaments_table ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.tournaments_table_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.tournaments_tournament (
    id bigint NOT NULL,
    code character varying(10) NOT NULL,
    name character varying(60) NOT NULL,
    format character varying(12) NOT NULL,
    variant character varying(20) NOT NULL,
    options jsonb NOT NULL,
    preset character varying(20) NOT NULL,
    seat_count smallint NOT NULL,
    turn_seconds integer,
    rounds smallint NOT NULL,
    wait_seconds integer NOT NULL,
    break_seconds integer NOT NULL,
    is_public boolean NOT NULL,
    listed_until bigint,
    phase character varying(8) NOT NULL,
    next_at bigint,
    is_paused boolean NOT NULL,
    is_cut_short boolean NOT NULL,
    paired smallint NOT NULL,
    round smallint NOT NULL,
    drawn jsonb NOT NULL,
    entered integer NOT NULL,
    amendments integer NOT NULL,
    rev integer NOT NULL,
    created_at bigint NOT NULL,
    club_id bigint,
    organiser_id bigint NOT NULL,
    CONSTRAINT tournaments_tournament_amendments_check CHECK ((amendments >= 0)),
    CONSTRAINT tournaments_tournament_break_seconds_check CHECK ((break_seconds >= 0)),
    CONSTRAINT tournaments_tournament_entered_check CHECK ((entered >= 0)),
    CONSTRAINT tournaments_tournament_paired_check CHECK ((paired >= 0)),
    CONSTRAINT tournaments_tournament_rev_check CHECK ((rev >= 0)),
    CONSTRAINT tournaments_tournament_round_check CHECK ((round >= 0)),
    CONSTRAINT tournaments_tournament_rounds_check CHECK ((rounds >= 0)),
    CONSTRAINT tournaments_tournament_seat_count_check CHECK ((seat_count >= 0)),
    CONSTRAINT tournaments_tournament_turn_seconds_check CHECK ((turn_seconds >= 0)),
    CONSTRAINT tournaments_tournament_wait_seconds_check CHECK ((wait_seconds >= 0))
);
ALTER TABLE public.tournaments_tournament ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.tournaments_tournament_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
INSERT INTO public.accounts_seatlink VALUES
	(1, 'a90b554b835163f8fd76e3259ec54d2b7d9fb02089f44425eb32f8e8d19d1862', '2026-12-17 12:00:00+00', 6);
INSERT INTO public.accounts_token VALUES
	(2, 'Bot', '7cf29672f6f8e71a44916b0d6bf3932c2154a1b62692ed2e8245e3522df36b64', '2026-12-16 12:00:00+00', 1),
	(3, 'Bot', '8df4d2745646fad6fac55d7319ea8aaaac08037de14f37f72771fa26fa6d19ea', '2026-12-16 12:00:00+00', 2),
	(4, 'Bot', '2d6496b21f701cd6c50e598cdb6fd9267659ca2f0c69491695a4026753490255', '2026-12-16 12:00:00+00', 3),
	(5, 'Bot', '5f699ea5eee5fd5e2995e10cf8813bb3d40ade613802d1de513856308b8835ef', '2026-12-16 12:00:00+00', 4),
	(6, 'Bot', 'd4dd907c61ddf542add97eed4e593ff1135e69bd9827f614d15ebcae0e1bd13a', '2026-12-16 12:00:00+00', 5),
	(7, 'Bot', 'b3104efeadd6a317fa9058a139a751a05f1ac00352eb701b621d35d44af40590', '2026-12-16 12:00:00+00', 6),
	(8, 'Bot', 'c755deebe65327f1f7fa96fa1cec5d73b402f6afc6a7cb86c96b07b111de7975', '2026-12-16 12:00:00+00', 7),
	(9, 'Bot', 'e5d88ddc184cf3586f4a8bfa171ee566229c33dd151e09d1ce3ca6e808e43605', '2026-12-16 12:00:00+00', 9),
	(10, 'Bot', 'aadde3d3ea5ae932c469d7c823bf56cf61a65d6a33876472910be46f8d7d7635', '2026-12-16 12:00:00+00', 10),
	(11, 'Bot', '9734ebf47b20c6b93cc0834e76413214da7243e7293257aae03471c63a2443fb', '2026-12-16 12:00:00+00', 11);
INSERT INTO public.auth_permission VALUES
	(1, 'Can add seat link', 1, 'add_seatlink'),
	(2, 'Can change seat link', 1, 'change_seatlink'),
	(3, 'Can delete seat link', 1, 'delete_seatlink'),
	(4, 'Can view seat link', 1, 'view_seatlink'),
	(5, 'Can add token', 2, 'add_token'),
	(6, 'Can change token', 2, 'change_token'),
	(7, 'Can delete token', 2, 'delete_token'),
	(8, 'Can view token', 2, 'view_token'),
	(9, 'Can add club', 3, 'add_club'),
	(10, 'Can change club', 3, 'change_club'),
	(11, 'Can delete club', 3, 'delete_club'),
	(12, 'Can view club', 3, 'view_club'),
	(13, 'Can add former code', 4, 'add_formercode'),
	(14, 'Can change former code', 4, 'change_formercode'),
	(15, 'Can delete former code', 4, 'delete_formercode'),
	(16, 'Can view former code', 4, 'view_formercode'),
	(17, 'Can add season', 5, 'add_season'),
	(18, 'Can change season', 5, 'change_season'),
	(19, 'Can delete season', 5, 'delete_season'),
	(20, 'Can view season', 5, 'view_season'),
	(21, 'Can add club room', 6, 'add_clubroom'),
	(22, 'Can change club room', 6, 'change_clubroom'),
	(23, 'Can delete club room', 6, 'delete_clubroom'),
	(24, 'Can view club room', 6, 'view_clubroom'),
	(25, 'Can add membership', 7, 'add_membership'),
	(26, 'Can change membership', 7, 'change_membership'),
	(27, 'Can delete membership', 7, 'delete_membership'),
	(28, 'Can view membership', 7, 'view_membership'),
	(29, 'Can add pair tally', 8, 'add_pairtally'),
	(30, 'Can change pair tally', 8, 'change_pairtally'),
	(31, 'Can delete pair tally', 8, 'delete_pairtally'),
	(32, 'Can view pair tally', 8, 'view_pairtally'),
	(33, 'Can add player tally', 9, 'add_playertally'),
	(34, 'Can change player tally', 9, 'change_playertally'),
	(35, 'Can delete player tally', 9, 'delete_playertally'),
	(36, 'Can view player tally', 9, 'view_playertally'),
	(37, 'Can add result', 10, 'add_result'),
	(38, 'Can change result', 10, 'change_result'),
	(39, 'Can delete result', 10, 'delete_result'),
	(40, 'Can view result', 10, 'view_result'),
	(41, 'Can add streak', 11, 'add_streak'),
	(42, 'Can change streak', 11, 'change_streak'),
	(43, 'Can delete streak', 11, 'delete_streak'),
	(44, 'Can view streak', 11, 'view_streak'),
	(45, 'Can add daily deal', 12, 'add_dailydeal'),
	(46, 'Can change daily deal', 12, 'change_dailydeal'),
	(47, 'Can delete daily deal', 12, 'delete_dailydeal'),
	(48, 'Can view daily deal', 12, 'view_dailydeal'),
	(49, 'Can add entry', 13, 'add_entry'),
	(50, 'Can change entry', 13, 'change_entry'),
	(51, 'Can delete entry', 13, 'delete_entry'),
	(52, 'Can view entry', 13, 'view_entry'),
	(53, 'Can add level margin', 14, 'add_levelmargin'),
	(54, 'Can change level margin', 14, 'change_levelmargin'),
	(55, 'Can delete level margin', 14, 'delete_levelmargin'),
	(56, 'Can view level margin', 14, 'view_levelmargin'),
	(57, 'Can add margin count', 15, 'add_margincount'),
	(58, 'Can change margin count', 15, 'change_margincount'),
	(59, 'Can delete margin count', 15, 'delete_margincount'),
	(60, 'Can view margin count', 15, 'view_margincount'),
	(61, 'Can add seek', 16, 'add_seek'),
	(62, 'Can change seek', 16, 'change_seek'),
	(63, 'Can delete seek', 16, 'delete_seek'),
	(64, 'Can view seek', 16, 'view_seek'),
	(65, 'Can add pair', 17, 'add_pair'),
	(66, 'Can change pair', 17, 'change_pair'),
	(67, 'Can delete pair', 17, 'delete_pair'),
	(68, 'Can view pair', 17, 'view_pair'),
	(69, 'Can add saved rules', 18, 'add_savedrules'),
	(70, 'Can change saved rules', 18, 'change_savedrules'),
	(71, 'Can delete saved rules', 18, 'delete_savedrules'),
	(72, 'Can view saved rules', 18, 'view_savedrules'),
	(73, 'Can add attempt', 19, 'add_attempt'),
	(74, 'Can change attempt', 19, 'change_attempt'),
	(75, 'Can delete attempt', 19, 'delete_attempt'),
	(76, 'Can view attempt', 19, 'view_attempt'),
	(77, 'Can add kept key', 20, 'add_keptkey'),
	(78, 'Can change kept key', 20, 'change_keptkey'),
	(79, 'Can delete kept key', 20, 'delete_keptkey'),
	(80, 'Can view kept key', 20, 'view_keptkey'),
	(81, 'Can add tournament', 21, 'add_tournament'),
	(82, 'Can change tournament', 21, 'change_tournament'),
	(83, 'Can delete tournament', 21, 'delete_tournament'),
	(84, 'Can view tournament', 21, 'view_tournament'),
	(85, 'Can add table', 22, 'add_table'),
	(86, 'Can change table', 22, 'change_table'),
	(87, 'Can delete table', 22, 'delete_table'),
	(88, 'Can view table', 22, 'view_table'),
	(89, 'Can add entrant', 23, 'add_entrant'),
	(90, 'Can change entrant', 23, 'change_entrant'),
	(91, 'Can delete entrant', 23, 'delete_entrant'),
	(92, 'Can view entrant', 23, 'view_entrant'),
	(93, 'Can add move', 24, 'add_move'),
	(94, 'Can change move', 24, 'change_move'),
	(95, 'Can delete move', 24, 'delete_move'),
	(96, 'Can view move', 24, 'view_move'),
	(97, 'Can add pulse', 25, 'add_pulse'),
	(98, 'Can change pulse', 25, 'change_pulse'),
	(99, 'Can delete pulse', 25, 'delete_pulse'),
	(100, 'Can view pulse', 25, 'view_pulse'),
	(101, 'Can add room', 26, 'add_room'),
	(102, 'Can change room', 26, 'change_room'),
	(103, 'Can delete room', 26, 'delete_room'),
	(104, 'Can view room', 26, 'view_room'),
	(105, 'Can add revocation', 27, 'add_revocation'),
	(106, 'Can change revocation', 27, 'change_revocation'),
	(107, 'Can delete revocation', 27, 'delete_revocation'),
	(108, 'Can view revocation', 27, 'view_revocation'),
	(109, 'Can add round', 28, 'add_round'),
	(110, 'Can change round', 28, 'change_round'),
	(111, 'Can delete round', 28, 'delete_round'),
	(112, 'Can view round', 28, 'view_round'),
	(113, 'Can add round score', 29, 'add_roundscore'),
	(114, 'Can change round score', 29, 'change_roundscore'),
	(115, 'Can delete round score', 29, 'delete_roundscore'),
	(116, 'Can view round score', 29, 'view_roundscore'),
	(117, 'Can add seat', 30, 'add_seat'),
	(118, 'Can change seat', 30, 'change_seat'),
	(119, 'Can delete seat', 30, 'delete_seat'),
	(120, 'Can view seat', 30, 'view_seat'),
	(121, 'Can add standing', 31, 'add_standing'),
	(122, 'Can change standing', 31, 'change_standing'),
	(123, 'Can delete standing', 31, 'delete_standing'),
	(124, 'Can view standing', 31, 'view_standing'),
	(125, 'Can add player', 32, 'add_player'),
	(126, 'Can change player', 32, 'change_player'),
	(127, 'Can delete player', 32, 'delete_player'),
	(128, 'Can view player', 32, 'view_player'),
	(129, 'Can add chat line', 33, 'add_chatline'),
	(130, 'Can change chat line', 33, 'change_chatline'),
	(131, 'Can delete chat line', 33, 'delete_chatline'),
	(132, 'Can view chat line', 33, 'view_chatline'),
	(133, 'Can add match score', 34, 'add_matchscore'),
	(134, 'Can change match score', 34, 'change_matchscore'),
	(135, 'Can delete match score', 34, 'delete_matchscore'),
	(136, 'Can view match score', 34, 'view_matchscore'),
	(137, 'Can add rating', 35, 'add_rating'),
	(138, 'Can change rating', 35, 'change_rating'),
	(139, 'Can delete rating', 35, 'delete_rating'),
	(140, 'Can view rating', 35, 'view_rating'),
	(141, 'Can add report', 36, 'add_report'),
	(142, 'Can change report', 36, 'change_report'),
	(143, 'Can delete report', 36, 'delete_report'),
	(144, 'Can view report', 36, 'view_report'),
	(145, 'Can add review', 37, 'add_review'),
	(146, 'Can change review', 37, 'change_review'),
	(147, 'Can delete review', 37, 'delete_review'),
	(148, 'Can view review', 37, 'view_review'),
	(149, 'Can add player block', 38, 'add_playerblock'),
	(150, 'Can change player block', 38, 'change_playerblock'),
	(151, 'Can delete player block', 38, 'delete_playerblock'),
	(152, 'Can view player block', 38, 'view_playerblock'),
	(153, 'Can add outbox entry', 39, 'add_outboxentry'),
	(154, 'Can change outbox entry', 39, 'change_outboxentry'),
	(155, 'Can delete outbox entry', 39, 'delete_outboxentry'),
	(156, 'Can view outbox entry', 39, 'view_outboxentry'),
	(157, 'Can add career tally', 40, 'add_careertally'),
	(158, 'Can change career tally', 40, 'change_careertally'),
	(159, 'Can delete career tally', 40, 'delete_careertally'),
	(160, 'Can view career tally', 40, 'view_careertally'),
	(161, 'Can add place count', 41, 'add_placecount'),
	(162, 'Can change place count', 41, 'change_placecount'),
	(163, 'Can delete place count', 41, 'delete_placecount'),
	(164, 'Can view place count', 41, 'view_placecount'),
	(165, 'Can add rated meeting', 42, 'add_ratedmeeting'),
	(166, 'Can change rated meeting', 42, 'change_ratedmeeting'),
	(167, 'Can delete rated meeting', 42, 'delete_ratedmeeting'),
	(168, 'Can view rated meeting', 42, 'view_ratedmeeting'),
	(169, 'Can add rivalry', 43, 'add_rivalry'),
	(170, 'Can change rivalry', 43, 'change_rivalry'),
	(171, 'Can delete rivalry', 43, 'delete_rivalry'),
	(172, 'Can view rivalry', 43, 'view_rivalry'),
	(173, 'Can add stuck room', 44, 'add_stuckroom'),
	(174, 'Can change stuck room', 44, 'change_stuckroom'),
	(175, 'Can delete stuck room', 44, 'delete_stuckroom'),
	(176, 'Can view stuck room', 44, 'view_stuckroom'),
	(177, 'Can add push subscription', 45, 'add_pushsubscription'),
	(178, 'Can change push subscription', 45, 'change_pushsubscription'),
	(179, 'Can delete push subscription', 45, 'delete_pushsubscription'),
	(180, 'Can view push subscription', 45, 'view_pushsubscription'),
	(181, 'Can add lineup tally', 46, 'add_lineuptally'),
	(182, 'Can change lineup tally', 46, 'change_lineuptally'),
	(183, 'Can delete lineup tally', 46, 'delete_lineuptally'),
	(184, 'Can view lineup tally', 46, 'view_lineuptally'),
	(185, 'Can add solo standing', 47, 'add_solostanding'),
	(186, 'Can change solo standing', 47, 'change_solostanding'),
	(187, 'Can delete solo standing', 47, 'delete_solostanding'),
	(188, 'Can view solo standing', 47, 'view_solostanding'),
	(189, 'Can add solo tally', 48, 'add_solotally'),
	(190, 'Can change solo tally', 48, 'change_solotally'),
	(191, 'Can delete solo tally', 48, 'delete_solotally'),
	(192, 'Can view solo tally', 48, 'view_solotally'),
	(193, 'Can add log entry', 49, 'add_logentry'),
	(194, 'Can change log entry', 49, 'change_logentry'),
	(195, 'Can delete log entry', 49, 'delete_logentry'),
	(196, 'Can view log entry', 49, 'view_logentry'),
	(197, 'Can add permission', 50, 'add_permission'),
	(198, 'Can change permission', 50, 'change_permission'),
	(199, 'Can delete permission', 50, 'delete_permission'),
	(200, 'Can view permission', 50, 'view_permission'),
	(201, 'Can add group', 51, 'add_group'),
	(202, 'Can change group', 51, 'change_group'),
	(203, 'Can delete group', 51, 'delete_group'),
	(204, 'Can view group', 51, 'view_group'),
	(205, 'Can add content type', 52, 'add_contenttype'),
	(206, 'Can change content type', 52, 'change_contenttype'),
	(207, 'Can delete content type', 52, 'delete_contenttype'),
	(208, 'Can view content type', 52, 'view_contenttype'),
	(209, 'Can add session', 53, 'add_session'),
	(210, 'Can change session', 53, 'change_session'),
	(211, 'Can delete session', 53, 'delete_session'),
	(212, 'Can view session', 53, 'view_session');
INSERT INTO public.clubs_club VALUES
	(1, 'BNCV39ZD5G2D', 'Sunday Bones', '{"length": "100", "preset": "fives"}', 2, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-13 12:00:00+00'),
	(2, 'MRHMRWN74NMN', 'Los Mulos', '{}', 1, '2026-12-13 12:00:00+00', '2026-12-13 12:00:00+00', '2026-12-13 12:00:00+00');
INSERT INTO public.clubs_clubroom VALUES
	(3, false, 1, '2026-12-13 12:00:00+00', 1, 1),
	(4, false, 1, '2026-12-13 12:00:00+00', 1, 1),
	(5, false, 1, '2026-12-13 12:00:00+00', 2, 2),
	(6, false, 1, '2026-12-13 12:00:00+00', 1, 3),
	(7, false, 1, '2026-12-13 12:00:00+00', 1, 3),
	(17, false, 2, '2026-12-14 12:00:00+00', 1, 3),
	(18, false, 2, '2026-12-14 12:00:00+00', 1, 3),
	(19, false, 2, '2026-12-14 12:00:00+00', 1, 3),
	(35, true, NULL, NULL, 1, 3),
	(36, true, NULL, NULL, 2, 2);
INSERT INTO public.clubs_formercode VALUES
	(1, 'GQDBF726XX24', 1);
INSERT INTO public.clubs_membership VALUES
	(1, true, true, false, '2026-12-13 12:00:00+00', 1, 1),
	(2, true, true, false, '2026-12-13 12:00:00+00', 1, 2),
	(3, false, true, false, '2026-12-13 12:00:00+00', 1, 3),
	(4, false, true, false, '2026-12-13 12:00:00+00', 1, 4),
	(5, false, true, false, '2026-12-13 12:00:00+00', 1, 5),
	(6, false, true, true, '2026-12-13 12:00:00+00', 1, 6),
	(7, true, true, false, '2026-12-13 12:00:00+00', 2, 4),
	(8, false, true, false, '2026-12-13 12:00:00+00', 2, 6),
	(9, false, true, false, '2026-12-14 12:00:00+00', 2, 2);
INSERT INTO public.clubs_pairtally VALUES
	(1, 'ever', 'fives', 1, 1, false, 0, 1, 1, 6),
	(2, 'ever', 'fives', 1, 0, false, 1, 1, 6, 1),
	(3, 'ever', 'all', 1, 1, false, 0, 1, 1, 6),
	(4, 'ever', 'all', 1, 0, false, 1, 1, 6, 1),
	(5, '1', 'fives', 1, 1, false, 0, 1, 1, 6),
	(6, '1', 'fives', 1, 0, false, 1, 1, 6, 1),
	(7, '1', 'all', 1, 1, false, 0, 1, 1, 6),
	(8, '1', 'all', 1, 0, false, 1, 1, 6, 1),
	(13, 'ever', 'fives', 1, 1, false, 0, 1, 2, 1),
	(14, 'ever', 'fives', 1, 0, false, 1, 1, 1, 2),
	(15, 'ever', 'all', 2, 2, false, 0, 1, 2, 1),
	(16, 'ever', 'all', 2, 0, false, 2, 1, 1, 2),
	(17, '1', 'fives', 1, 1, false, 0, 1, 2, 1),
	(18, '1', 'fives', 1, 0, false, 1, 1, 1, 2),
	(19, '1', 'all', 1, 1, false, 0, 1, 2, 1),
	(20, '1', 'all', 1, 0, false, 1, 1, 1, 2),
	(25, 'ever', 'fives', 1, 1, false, 0, 2, 4, 6),
	(26, 'ever', 'fives', 1, 0, false, 1, 2, 6, 4),
	(27, 'ever', 'all', 1, 1, false, 0, 2, 4, 6),
	(28, 'ever', 'all', 1, 0, false, 1, 2, 6, 4),
	(29, '1', 'fives', 1, 1, false, 0, 2, 4, 6),
	(30, '1', 'fives', 1, 0, false, 1, 2, 6, 4),
	(31, '1', 'all', 1, 1, false, 0, 2, 4, 6),
	(32, '1', 'all', 1, 0, false, 1, 2, 6, 4),
	(33, 'tonight', 'fives', 1, 1, false, 0, 2, 4, 6),
	(34, 'tonight', 'fives', 1, 0, false, 1, 2, 6, 4),
	(35, 'tonight', 'all', 1, 1, false, 0, 2, 4, 6),
	(36, 'tonight', 'all', 1, 0, false, 1, 2, 6, 4),
	(37, 'ever', 'partners', 1, 1, false, 0, 1, 2, 1),
	(38, 'ever', 'partners', 1, 1, true, 0, 1, 3, 1),
	(39, 'ever', 'partners', 1, 1, false, 0, 1, 4, 1),
	(40, 'ever', 'partners', 1, 0, false, 1, 1, 1, 2),
	(41, 'ever', 'partners', 1, 0, false, 1, 1, 3, 2),
	(42, 'ever', 'partners', 1, 0, true, 1, 1, 4, 2),
	(43, 'ever', 'partners', 1, 1, true, 0, 1, 1, 3),
	(44, 'ever', 'partners', 1, 1, false, 0, 1, 2, 3),
	(45, 'ever', 'partners', 1, 1, false, 0, 1, 4, 3),
	(46, 'ever', 'partners', 1, 0, false, 1, 1, 1, 4),
	(47, 'ever', 'partners', 1, 0, true, 1, 1, 2, 4),
	(48, 'ever', 'partners', 1, 0, false, 1, 1, 3, 4),
	(50, 'ever', 'all', 1, 1, true, 0, 1, 3, 1),
	(51, 'ever', 'all', 2, 1, false, 1, 1, 4, 1),
	(53, 'ever', 'all', 1, 0, false, 1, 1, 3, 2),
	(54, 'ever', 'all', 1, 0, true, 1, 1, 4, 2),
	(55, 'ever', 'all', 1, 1, true, 0, 1, 1, 3),
	(56, 'ever', 'all', 1, 1, false, 0, 1, 2, 3),
	(57, 'ever', 'all', 1, 1, false, 0, 1, 4, 3),
	(58, 'ever', 'all', 2, 1, false, 1, 1, 1, 4),
	(59, 'ever', 'all', 1, 0, true, 1, 1, 2, 4),
	(60, 'ever', 'all', 1, 0, false, 1, 1, 3, 4),
	(61, '2', 'partners', 1, 1, false, 0, 1, 2, 1),
	(62, '2', 'partners', 1, 1, true, 0, 1, 3, 1),
	(63, '2', 'partners', 1, 1, false, 0, 1, 4, 1),
	(64, '2', 'partners', 1, 0, false, 1, 1, 1, 2),
	(65, '2', 'partners', 1, 0, false, 1, 1, 3, 2),
	(66, '2', 'partners', 1, 0, true, 1, 1, 4, 2),
	(67, '2', 'partners', 1, 1, true, 0, 1, 1, 3),
	(68, '2', 'partners', 1, 1, false, 0, 1, 2, 3),
	(69, '2', 'partners', 1, 1, false, 0, 1, 4, 3),
	(70, '2', 'partners', 1, 0, false, 1, 1, 1, 4),
	(71, '2', 'partners', 1, 0, true, 1, 1, 2, 4),
	(72, '2', 'partners', 1, 0, false, 1, 1, 3, 4),
	(73, '2', 'all', 1, 1, false, 0, 1, 2, 1),
	(74, '2', 'all', 1, 1, true, 0, 1, 3, 1),
	(75, '2', 'all', 2, 1, false, 1, 1, 4, 1),
	(76, '2', 'all', 1, 0, false, 1, 1, 1, 2),
	(77, '2', 'all', 1, 0, false, 1, 1, 3, 2),
	(78, '2', 'all', 1, 0, true, 1, 1, 4, 2),
	(79, '2', 'all', 1, 1, true, 0, 1, 1, 3),
	(80, '2', 'all', 1, 1, false, 0, 1, 2, 3),
	(81, '2', 'all', 1, 1, false, 0, 1, 4, 3),
	(82, '2', 'all', 2, 1, false, 1, 1, 1, 4),
	(83, '2', 'all', 1, 0, true, 1, 1, 2, 4),
	(84, '2', 'all', 1, 0, false, 1, 1, 3, 4),
	(109, 'ever', 'draw', 1, 1, false, 0, 1, 5, 3),
	(110, 'ever', 'draw', 1, 0, false, 1, 1, 3, 5),
	(111, 'ever', 'all', 1, 1, false, 0, 1, 5, 3),
	(112, 'ever', 'all', 1, 0, false, 1, 1, 3, 5),
	(113, '2', 'draw', 1, 1, false, 0, 1, 5, 3),
	(114, '2', 'draw', 1, 0, false, 1, 1, 3, 5),
	(115, '2', 'all', 1, 1, false, 0, 1, 5, 3),
	(116, '2', 'all', 1, 0, false, 1, 1, 3, 5),
	(121, 'ever', 'block', 1, 0, false, 1, 1, 4, 1),
	(122, 'ever', 'block', 1, 1, false, 0, 1, 1, 4),
	(125, '2', 'block', 1, 0, false, 1, 1, 4, 1),
	(126, '2', 'block', 1, 1, false, 0, 1, 1, 4),
	(129, 'tonight', 'block', 1, 0, false, 1, 1, 4, 1),
	(130, 'tonight', 'block', 1, 1, false, 0, 1, 1, 4),
	(131, 'tonight', 'all', 1, 0, false, 1, 1, 4, 1),
	(132, 'tonight', 'all', 1, 1, false, 0, 1, 1, 4),
	(133, 'ever', 'block', 1, 1, false, 0, 1, 5, 2),
	(134, 'ever', 'block', 1, 0, false, 1, 1, 2, 5),
	(135, 'ever', 'all', 1, 1, false, 0, 1, 5, 2),
	(136, 'ever', 'all', 1, 0, false, 1, 1, 2, 5),
	(137, '2', 'block', 1, 1, false, 0, 1, 5, 2),
	(138, '2', 'block', 1, 0, false, 1, 1, 2, 5),
	(139, '2', 'all', 1, 1, false, 0, 1, 5, 2),
	(140, '2', 'all', 1, 0, false, 1, 1, 2, 5),
	(141, 'tonight', 'block', 1, 1, false, 0, 1, 5, 2),
	(142, 'tonight', 'block', 1, 0, false, 1, 1, 2, 5),
	(143, 'tonight', 'all', 1, 1, false, 0, 1, 5, 2),
	(144, 'tonight', 'all', 1, 0, false, 1, 1, 2, 5),
	(145, 'ever', 'block', 1, 1, false, 0, 1, 2, 4),
	(146, 'ever', 'block', 1, 0, false, 1, 1, 4, 2),
	(147, 'ever', 'all', 1, 1, false, 0, 1, 2, 4),
	(148, 'ever', 'all', 1, 0, false, 1, 1, 4, 2),
	(149, '2', 'block', 1, 1, false, 0, 1, 2, 4),
	(150, '2', 'block', 1, 0, false, 1, 1, 4, 2),
	(151, '2', 'all', 1, 1, false, 0, 1, 2, 4),
	(152, '2', 'all', 1, 0, false, 1, 1, 4, 2),
	(153, 'tonight', 'block', 1, 1, false, 0, 1, 2, 4),
	(154, 'tonight', 'block', 1, 0, false, 1, 1, 4, 2),
	(155, 'tonight', 'all', 1, 1, false, 0, 1, 2, 4),
	(156, 'tonight', 'all', 1, 0, false, 1, 1, 4, 2);
INSERT INTO public.clubs_playertally VALUES
	(1, 'ever', 'fives', 1, 1, 0, 1, 6),
	(2, 'ever', 'fives', 2, 1, 0, 1, 1),
	(3, 'ever', 'all', 1, 1, 0, 1, 6),
	(4, 'ever', 'all', 4, 2, 14, 1, 1),
	(5, '1', 'fives', 1, 1, 0, 1, 6),
	(6, '1', 'fives', 2, 1, 0, 1, 1),
	(7, '1', 'all', 1, 1, 0, 1, 6),
	(8, '1', 'all', 2, 1, 0, 1, 1),
	(14, 'ever', 'fives', 1, 0, 0, 1, 2),
	(16, 'ever', 'all', 4, 1, 4, 1, 2),
	(18, '1', 'fives', 1, 0, 0, 1, 2),
	(20, '1', 'all', 1, 0, 0, 1, 2),
	(25, 'ever', 'fives', 1, 1, 0, 2, 6),
	(26, 'ever', 'fives', 1, 0, 0, 2, 4),
	(27, 'ever', 'all', 1, 1, 0, 2, 6),
	(28, 'ever', 'all', 1, 0, 0, 2, 4),
	(29, '1', 'fives', 1, 1, 0, 2, 6),
	(30, '1', 'fives', 1, 0, 0, 2, 4),
	(31, '1', 'all', 1, 1, 0, 2, 6),
	(32, '1', 'all', 1, 0, 0, 2, 4),
	(33, 'tonight', 'fives', 1, 1, 0, 2, 6),
	(34, 'tonight', 'fives', 1, 0, 0, 2, 4),
	(35, 'tonight', 'all', 1, 1, 0, 2, 6),
	(36, 'tonight', 'all', 1, 0, 0, 2, 4),
	(37, 'ever', 'partners', 1, 1, 14, 1, 1),
	(38, 'ever', 'partners', 1, 0, 0, 1, 2),
	(39, 'ever', 'partners', 1, 1, 14, 1, 3),
	(40, 'ever', 'partners', 1, 0, 0, 1, 4),
	(43, 'ever', 'all', 2, 2, 14, 1, 3),
	(44, 'ever', 'all', 3, 2, 13, 1, 4),
	(45, '2', 'partners', 1, 1, 14, 1, 1),
	(46, '2', 'partners', 1, 0, 0, 1, 2),
	(47, '2', 'partners', 1, 1, 14, 1, 3),
	(48, '2', 'partners', 1, 0, 0, 1, 4),
	(49, '2', 'all', 2, 1, 14, 1, 1),
	(50, '2', 'all', 3, 1, 4, 1, 2),
	(51, '2', 'all', 2, 2, 14, 1, 3),
	(52, '2', 'all', 3, 2, 13, 1, 4),
	(61, 'ever', 'draw', 1, 1, 0, 1, 3),
	(62, 'ever', 'draw', 1, 0, 0, 1, 5),
	(64, 'ever', 'all', 2, 0, 0, 1, 5),
	(65, '2', 'draw', 1, 1, 0, 1, 3),
	(66, '2', 'draw', 1, 0, 0, 1, 5),
	(68, '2', 'all', 2, 0, 0, 1, 5),
	(73, 'ever', 'block', 1, 0, 0, 1, 1),
	(74, 'ever', 'block', 2, 2, 13, 1, 4),
	(77, '2', 'block', 1, 0, 0, 1, 1),
	(78, '2', 'block', 2, 2, 13, 1, 4),
	(81, 'tonight', 'block', 1, 0, 0, 1, 1),
	(82, 'tonight', 'block', 2, 2, 13, 1, 4),
	(83, 'tonight', 'all', 1, 0, 0, 1, 1),
	(84, 'tonight', 'all', 2, 2, 13, 1, 4),
	(85, 'ever', 'block', 2, 1, 4, 1, 2),
	(86, 'ever', 'block', 1, 0, 0, 1, 5),
	(89, '2', 'block', 2, 1, 4, 1, 2),
	(90, '2', 'block', 1, 0, 0, 1, 5),
	(93, 'tonight', 'block', 2, 1, 4, 1, 2),
	(94, 'tonight', 'block', 1, 0, 0, 1, 5),
	(95, 'tonight', 'all', 2, 1, 4, 1, 2),
	(96, 'tonight', 'all', 1, 0, 0, 1, 5);
INSERT INTO public.clubs_result VALUES
	(1, 'fives', 0, 1, 0, true, 6, 3),
	(2, 'fives', 1, 2, 0, false, 1, 3),
	(3, 'fives', 0, 1, 0, true, 1, 4),
	(4, 'fives', 1, 2, 0, false, 2, 4),
	(5, 'fives', 0, 1, 0, true, 6, 5),
	(6, 'fives', 1, 2, 0, false, 4, 5),
	(7, 'partners', 0, 1, 14, true, 1, 6),
	(8, 'partners', 1, 2, 0, false, 2, 6),
	(9, 'partners', 0, 1, 14, true, 3, 6),
	(10, 'partners', 1, 2, 0, false, 4, 6),
	(11, 'draw', 0, 1, 0, true, 3, 7),
	(12, 'draw', 1, 2, 0, false, 5, 7),
	(13, 'block', 0, 2, 0, false, 1, 17),
	(14, 'block', 1, 1, 5, true, 4, 17),
	(15, 'block', 0, 1, 4, true, 2, 18),
	(16, 'block', 1, 2, 0, false, 5, 18),
	(17, 'block', 0, 1, 8, true, 4, 19),
	(18, 'block', 1, 2, 0, false, 2, 19);
INSERT INTO public.clubs_season VALUES
	(1, 1, '', '2026-12-13 12:00:00+00', '2026-12-13 12:00:00+00', 1),
	(2, 1, '', '2026-12-13 12:00:00+00', NULL, 2),
	(3, 2, 'Winter', '2026-12-13 12:00:00+00', NULL, 1);
INSERT INTO public.daily_dailydeal VALUES
	(1, '2026-12-08', 'fives', '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', 'expert', '16c6e9c92d99bf358c2e0718822ce47ca8c74107e66cb0e4b2b3f4d58d82ca63'),
	(2, '2026-12-16', 'fives', '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', 'expert', '6d40318c9d8a06582a0b19ea5785e4e1390873d6f673e6af8adac988b71b087c'),
	(3, '2026-12-16', 'draw', '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "drawing": "until_playable", "pips_of": "opponents", "spinners": "all", "later_lead": "as_first", "winner_leads": false}', 'expert', '4bcf4eae56b8cd3d939ab028483477beb62853d8b556531a3ae6626f48db27e9');
INSERT INTO public.daily_entry VALUES
	(1, 'ranked', 20, 1796731200000, 1, 2, 1),
	(2, 'playing', NULL, NULL, 1, 5, 2),
	(3, 'ranked', 25, 1797418740000, 2, 1, 27),
	(4, 'ranked', -5, 1797418740000, 2, 4, 28),
	(5, 'playing', NULL, NULL, 2, 2, 29);
INSERT INTO public.daily_levelmargin VALUES
	(1, 'easy', NULL, 3);
INSERT INTO public.daily_margincount VALUES
	(1, 20, 1, 1),
	(2, 25, 1, 2),
	(3, -5, 1, 2);
INSERT INTO public.daily_streak VALUES
	(2, '2026-12-08', 1, 1),
	(1, '2026-12-16', 1, 1),
	(4, '2026-12-16', 1, 1);
INSERT INTO public.django_content_type VALUES
	(1, 'accounts', 'seatlink'),
	(2, 'accounts', 'token'),
	(3, 'clubs', 'club'),
	(4, 'clubs', 'formercode'),
	(5, 'clubs', 'season'),
	(6, 'clubs', 'clubroom'),
	(7, 'clubs', 'membership'),
	(8, 'clubs', 'pairtally'),
	(9, 'clubs', 'playertally'),
	(10, 'clubs', 'result'),
	(11, 'daily', 'streak'),
	(12, 'daily', 'dailydeal'),
	(13, 'daily', 'entry'),
	(14, 'daily', 'levelmargin'),
	(15, 'daily', 'margincount'),
	(16, 'lobby', 'seek'),
	(17, 'lobby', 'pair'),
	(18, 'lobby', 'savedrules'),
	(19, 'puzzles', 'attempt'),
	(20, 'server', 'keptkey'),
	(21, 'tournaments', 'tournament'),
	(22, 'tournaments', 'table'),
	(23, 'tournaments', 'entrant'),
	(24, 'games', 'move'),
	(25, 'games', 'pulse'),
	(26, 'games', 'room'),
	(27, 'games', 'revocation'),
	(28, 'games', 'round'),
	(29, 'games', 'roundscore'),
	(30, 'games', 'seat'),
	(31, 'games', 'standing'),
	(32, 'games', 'player'),
	(33, 'games', 'chatline'),
	(34, 'games', 'matchscore'),
	(35, 'games', 'rating'),
	(36, 'games', 'report'),
	(37, 'games', 'review'),
	(38, 'games', 'playerblock'),
	(39, 'games', 'outboxentry'),
	(40, 'games', 'careertally'),
	(41, 'games', 'placecount'),
	(42, 'games', 'ratedmeeting'),
	(43, 'games', 'rivalry'),
	(44, 'games', 'stuckroom'),
	(45, 'games', 'pushsubscription'),
	(46, 'games', 'lineuptally'),
	(47, 'games', 'solostanding'),
	(48, 'games', 'solotally'),
	(49, 'admin', 'logentry'),
	(50, 'auth', 'permission'),
	(51, 'auth', 'group'),
	(52, 'contenttypes', 'contenttype'),
	(53, 'sessions', 'session');
INSERT INTO public.django_migrations VALUES
	(1, 'contenttypes', '0001_initial', '2027-01-02 12:02:49.23+00'),
	(2, 'contenttypes', '0002_remove_content_type_name', '2027-01-02 12:02:49.232+00'),
	(3, 'auth', '0001_initial', '2027-01-02 12:02:49.244+00'),
	(4, 'auth', '0002_alter_permission_name_max_length', '2027-01-02 12:02:49.246+00'),
	(5, 'auth', '0003_alter_user_email_max_length', '2027-01-02 12:02:49.248+00'),
	(6, 'auth', '0004_alter_user_username_opts', '2027-01-02 12:02:49.25+00'),
	(7, 'auth', '0005_alter_user_last_login_null', '2027-01-02 12:02:49.252+00'),
	(8, 'auth', '0006_require_contenttypes_0002', '2027-01-02 12:02:49.253+00'),
	(9, 'auth', '0007_alter_validators_add_error_messages', '2027-01-02 12:02:49.254+00'),
	(10, 'auth', '0008_alter_user_username_max_length', '2027-01-02 12:02:49.256+00'),
	(11, 'auth', '0009_alter_user_last_name_max_length', '2027-01-02 12:02:49.258+00'),
	(12, 'auth', '0010_alter_group_name_max_length', '2027-01-02 12:02:49.26+00'),
	(13, 'auth', '0011_update_proxy_permissions', '2027-01-02 12:02:49.263+00'),
	(14, 'auth', '0012_alter_user_first_name_max_length', '2027-01-02 12:02:49.264+00'),
	(15, 'games', '0001_initial', '2027-01-02 12:02:49.498+00'),
	(16, 'accounts', '0001_initial', '2027-01-02 12:02:49.517+00'),
	(17, 'admin', '0001_initial', '2027-01-02 12:02:49.528+00'),
	(18, 'admin', '0002_logentry_remove_auto_add', '2027-01-02 12:02:49.533+00'),
	(19, 'admin', '0003_logentry_add_action_flag_choices', '2027-01-02 12:02:49.538+00'),
	(20, 'games', '0002_room_kinds_and_outbox', '2027-01-02 12:02:49.574+00'),
	(21, 'games', '0003_chat_line_key', '2027-01-02 12:02:49.582+00'),
	(22, 'games', '0004_lasting_reports_and_login_epochs', '2027-01-02 12:02:49.624+00'),
	(23, 'games', '0005_stakes_votes_and_requests', '2027-01-02 12:02:49.66+00'),
	(24, 'games', '0006_fill_in_stakes_and_series', '2027-01-02 12:02:49.67+00'),
	(25, 'games', '0007_unconfirmed_addresses_and_nonces_ahead', '2027-01-02 12:02:49.683+00'),
	(26, 'games', '0008_tallies_and_review_queue', '2027-01-02 12:02:49.864+00'),
	(27, 'games', '0009_fill_in_tallies', '2027-01-02 12:02:49.895+00'),
	(28, 'games', '0010_held_clocks_and_stuck_rooms', '2027-01-02 12:02:49.913+00'),
	(29, 'games', '0011_sketched_reviews', '2027-01-02 12:02:49.917+00'),
	(30, 'games', '0012_push_subscriptions', '2027-01-02 12:02:49.93+00'),
	(31, 'games', '0013_preferences_lineups_and_places', '2027-01-02 12:02:49.962+00'),
	(32, 'games', '0014_fill_in_lineups', '2027-01-02 12:02:49.973+00'),
	(33, 'games', '0015_room_totals', '2027-01-02 12:02:49.988+00'),
	(34, 'clubs', '0001_initial', '2027-01-02 12:02:50.08+00'),
	(35, 'clubs', '0002_index_unfinished_tables', '2027-01-02 12:02:50.097+00'),
	(36, 'games', '0016_signed_round_points', '2027-01-02 12:02:50.105+00'),
	(37, 'games', '0017_sealed_rooms', '2027-01-02 12:02:50.11+00'),
	(38, 'games', '0018_hinted_rooms', '2027-01-02 12:02:50.115+00'),
	(39, 'daily', '0001_initial', '2027-01-02 12:02:50.292+00'),
	(40, 'games', '0019_solo_records', '2027-01-02 12:02:50.352+00'),
	(41, 'games', '0020_fill_in_solo_records', '2027-01-02 12:02:50.369+00'),
	(42, 'lobby', '0001_initial', '2027-01-02 12:02:50.388+00'),
	(43, 'lobby', '0002_stood_up', '2027-01-02 12:02:50.399+00'),
	(44, 'lobby', '0003_pairs_and_saved_rules', '2027-01-02 12:02:50.445+00'),
	(45, 'puzzles', '0001_initial', '2027-01-02 12:02:50.464+00'),
	(46, 'server', '0001_kept_key', '2027-01-02 12:02:50.467+00'),
	(47, 'sessions', '0001_initial', '2027-01-02 12:02:50.471+00'),
	(48, 'tournaments', '0001_initial', '2027-01-02 12:02:50.701+00');
INSERT INTO public.django_session VALUES
	('he9a859kx04a6ke51gmakpmewnxkqi7d', '.eJxVjMsOgyAUBf-FdWO8gIAuu-4_kPuASBo1Kbpomv57aeKi3Z45My8V8djneNT0iEXUpEBdfjdCvqf1C2RbyrqlGmvZU4fM27HutTsPtbuVpQG5nsJfZcY6t4T1jp3oDM4FZylTttpYjzR4ACbtwQzMYnvjLXrKMIhxNMKoJRgM3KKCTzXpPvTw_gAV5Ty3:1xjxot:N2A2FFHMWWjdJONy9DibQ9HL3gxL-0IB_QkCsctdQbA', '2027-12-14 12:00:00+00'),
	('nzxagfvrhiq4rth33pgmldvwnkrnwtis', '.eJxVjEEOwiAQRe_C2hBKAcGl696BTGeGlJiWxCkr492tSRe6_e-_91IZ-r7kLvzMldRNWXX53WbAB29fQG2tW2PJUnfWgNj6tos-D6Knuh6A7qfwV1lAliMROBJycpRKKMDF8JhKKs6yCegHF0OIgOPVeGuidTAMzhsbPTFFP3tU7w90zToc:1xjxos:SP3BGD6M4pqpTIOjU_oX4tplc7-jehm3WsM4pwyNQnk', '2027-12-08 12:00:00+00'),
	('oz0b991mlvrrus1c5ub0piaaasbkndha', '.eJxVjDsOwjAQBe_iGkX2ev1LSc0drLXXUSyURMJOgRB3J0gpoH3zZl4i0t7nuLfyiJXFKLS4_G6J8r2sX8DbUtettNhqLwPlvO1rb8N5aMOtLgfg6yn8VWZq85EABJCIlLR3ylgXQlbWaAUTIAWLOgQVEjvjFXNWSVplsaDXzhaTJjqiTE8xgvQS3h_OuDum:1xjxot:GcOvYMFn2Prc6QqvXupEjaneWozBCpScQ6udhlVNrEk', '2027-12-15 15:00:00+00'),
	('qkx1chlwltsvz913kumi1heb7o9psmx9', '.eJxVjDsOwjAQBe_iGkXrX-ykpOYOluPdlS2URMJxgRB3x0gpoH3zZl4ixHbk0Co9QkExCyMuv9sS0522L8B9LdtONdRy0BBT2tt21OE81OFW1g7wegp_lRxr7gmWkDwaRlRaE5roRiAeQU1-BEB2CRiUtYywTBqlAUvaS8eKOzPcoxifYlbgQb4_OT49SQ:1xjxot:kFmifJrSP1kvtB9jlfvFXadynfhuQC3T11azic-W6uk', '2027-12-14 12:00:00+00'),
	('3r2bqfzmc6miqsqflshfzg7jbc2t4u48', '.eJxVjEEKwyAQRe_iugQdDRmz7Lp3kIkzopQYqMmilN69FrJot__9914q0LHncDR5hMJqVqO6_G4LxbvUL-BtLXWTFlrZZaAYt6PubTgPbbiVtQO-nsJfJVPLPZEATZJozYhWtIBDa4XQiRkdTF47Z_TEFEFQLLIxOvnFJwSJHjm5HmV6qhk0anh_ABQMPMw:1xjxot:cVCn6OV4ag11oxutlz4bgU74OUg2qjVc9jPJT2JqlxY', '2027-12-15 15:00:00+00'),
	('gxdhyx0mygbseybylqk5t9y62htl7r9k', '.eJxVjMsKwyAURP_FdQle32bZdf9BbvSKUpJANYtS-u-1kEW7G-bMnBcLePQSjkaPUBObmWGX327BeKftC9K-1m2nFlrtNGGM-7H1Np2DNt3qOkC6noc_S8FWhkKAhxxBKp2dtIYUWIfENXCVpI06LygWG7nyGbyHwcgokwWOkLTnQ5rwyWbBHZfvDxDRPPM:1xjxot:RwHKtgX45iPSbWmNrpNl8m8OpoxtDnobevkWpacxmGU', '2027-12-16 12:00:00+00'),
	('89prqyd4u2xrivyt781yypgobrn4say8', '.eJxVjEsOAiEQBe_C2hDk46BL13MH0nQ3gZiBRGBlvLtjMgvdvnpVLxFgjhxm52coJG5iEaffLQI-uH4Bta3Uxj30MlgCYpt1dHkculzLtgO6H8JfJUPPe8IkWpCBlEpK-XT2ZG1UF6fdwinijrSnFK03nJwBtEZHbZnRXtkggXh_AI35O60:1xjxos:LW8Oy2WPRMh2GjfOx014CjE5J-z49fkixT2emjvYW6c', '2027-12-08 12:00:00+00'),
	('ve5f07s78a08eu39fu838j1folh2proy', '.eJxVjEEOwiAQRe_C2hCggNCl696BTGeGlJiWRNqFMd5dTLrQ7X__vZdIcOxLOho_UiExCiMuv9sMeOftC6iuZavcUis7S0Csx7Y3eR6anMraAd1O4a-yQFt6wnMg5GgpZp-Bs-Ih5pitYeXRaRu8D4DDVTmjgrGgtXXKBEdMwc0Oe5TgKcZOlX5_AD8tPP8:1xjxot:dXXv1lDveehUJpqaKYjn1dSHW-bTPCX7D-LAYhGEN3M', '2027-12-14 12:00:00+00'),
	('6np796o4syav22i6mova3pqfa4oex9rk', '.eJxVjDEOgzAQBP_iOkI2RzCmTM0frD3fIawIkGIooih_D5EoknZnZ14mYt-muBd9xCymN8FcfjdGuuvyBbLOeVm1xJI3rZDSui9bqc5DqYY8H0Bup_BXmVCmI6GavEBqdE69thKshYzUJOarQOuGHTdg8kyWODBApB7BsuvG1uGICp6mr21n6f0BitY-rA:1xjxot:sfm_TZvbkw9YOl-MN1_OColiceVRQ6egPg3ZcG0Mo9M', '2027-12-16 10:59:00+00'),
	('gqvpwclca19n55fxa5xa9herx0tr5ok3', '.eJxVjEEOwiAQRe_C2jRToAJduu4dyMwwDcS0TaRdGOPdxaQL3f7333upiMee41HlEUtSo-pBXX5HQr7L-iVpW8q6SY217NIh83ase-3OQ-2msjSQbqfwV8lYc0u4ARxZYyhcPRggRtIeLLJH5yQQhzBD8KAH0piIZtDiiYC9BenJtGjCpxo1NP39AUXOPWY:1xjxot:pHxftC0U7gVpt80QTT0CH0EIhd8EFbKTtekuKqyDf3w', '2027-12-16 10:59:00+00'),
	('ogstu9zl9wz8sto1m5elyaisavc3953q', '.eJxVjDEOgzAMRe-SuUKJE6jN2Jk7RI4dRFQBUgNDVfXupRJDu_7333uZyPs2xb3mRyxqeuOcufyOieWely_RdS7LmmusZcsNi6z7stXmPNRmKPMB9HYKf5WJ63QkOhtySx4Vg6N0pURIqK0AQtBEIhLAOuDAo9dMEDoUz4KtOvKjwhFVfpoeLFr__gA2tj0G:1xjxot:kEKE8mDTGm8Nj5iIU4FgAK5peSo0KhvtLuxvORisp2w', '2027-12-16 10:59:00+00');
INSERT INTO public.games_careertally VALUES
	(1, 'fives', 2, 2, 0, 0, 0, 0, 6),
	(2, '', 3, 6, 0, 0, 0, 2, 6),
	(3, 'fives', 1, 2, 0, 0, 0, 0, 1),
	(4, '', 4, 7, 0, 0, 0, 2, 1),
	(7, 'fives', 1, 2, 0, 0, 0, 0, 2),
	(8, '', 5, 10, 0, 0, 0, 2, 2),
	(11, 'fives', 0, 1, 0, 0, 0, 0, 4),
	(12, '', 4, 9, 0, 0, 0, 3, 4),
	(13, 'partners', 1, 1, 0, 0, 0, 0, 1),
	(15, 'partners', 0, 1, 0, 0, 0, 0, 2),
	(17, 'partners', 1, 1, 0, 0, 0, 0, 3),
	(18, '', 5, 6, 0, 0, 0, 5, 3),
	(19, 'partners', 0, 1, 0, 0, 0, 0, 4),
	(21, 'draw', 1, 2, 0, 0, 0, 0, 3),
	(23, 'draw', 0, 1, 0, 0, 0, 0, 5),
	(24, '', 0, 6, 0, 0, 0, 0, 5),
	(25, 'block', 4, 7, 0, 0, 0, 0, 4),
	(27, 'block', 0, 4, 0, 0, 0, 0, 5),
	(29, 'block', 2, 4, 0, 0, 0, 0, 1),
	(31, 'block', 3, 3, 0, 0, 0, 0, 3),
	(33, 'block', 3, 6, 0, 0, 0, 0, 2),
	(35, 'block', 1, 4, 0, 0, 0, 0, 6),
	(75, 'fives', 0, 1, 0, 0, 0, 0, 5),
	(79, 'draw', 1, 1, 0, 0, 0, 0, 2),
	(83, 'block', 2, 2, 0, 0, 0, 0, 7),
	(84, '', 2, 2, 0, 0, 2, 2, 7);
INSERT INTO public.games_chatline VALUES
	(1, 2, '¿Otra? 🙂', '2026-12-13 12:00:00+00', 3, 6, '');
INSERT INTO public.games_lineuptally VALUES
	(1, '1 6', '6', 1, 2),
	(2, '1 6', '1', 1, 2),
	(3, '1 2', '1', 1, 1),
	(4, '1 2', '2', 0, 1),
	(5, '4 6', '6', 1, 2),
	(6, '4 6', '4', 1, 2),
	(7, '1+3 2+4', '1+3', 1, 1),
	(8, '1+3 2+4', '2+4', 0, 1),
	(9, '3 5', '3', 1, 1),
	(10, '3 5', '5', 0, 1),
	(11, '4 5', '4', 1, 1),
	(12, '4 5', '5', 0, 1),
	(13, '1 3', '1', 0, 1),
	(14, '1 3', '3', 1, 1),
	(15, '2 6', '2', 1, 1),
	(16, '2 6', '6', 0, 1),
	(17, '3 4', '4', 0, 1),
	(18, '3 4', '3', 1, 1),
	(19, '2 5', '2', 3, 3),
	(20, '2 5', '5', 0, 3),
	(23, '2 3', '3', 1, 2),
	(24, '2 3', '2', 1, 2),
	(25, '1 4', '4', 1, 2),
	(26, '1 4', '1', 1, 2),
	(27, '5 6', '5', 0, 1),
	(28, '5 6', '6', 1, 1),
	(33, '2 4', '4', 1, 1),
	(34, '2 4', '2', 0, 1),
	(35, '5 8', '8', 0, 0),
	(36, '5 8', '5', 0, 0),
	(43, '2 7', '7', 1, 1),
	(44, '2 7', '2', 0, 1),
	(47, '4 7', '7', 1, 1),
	(48, '4 7', '4', 0, 1);
INSERT INTO public.games_matchscore VALUES
	(1, 0, '', 'fives', 0, 1, true, false, true, NULL, NULL, false, '2026-12-13 12:00:00+00', 6, 3, 1, NULL, '', false),
	(2, 1, '', 'fives', 0, 2, false, false, true, NULL, NULL, false, '2026-12-13 12:00:00+00', 1, 3, 2, NULL, '', false),
	(3, 0, '', 'fives', 0, 1, true, false, true, NULL, NULL, false, '2026-12-13 12:00:00+00', 1, 4, 2, 2, '', false),
	(4, 1, '', 'fives', 0, 2, false, false, true, NULL, NULL, false, '2026-12-13 12:00:00+00', 2, 4, 3, NULL, '', false),
	(5, 0, '', 'fives', 0, 1, true, false, true, NULL, NULL, false, '2026-12-13 12:00:00+00', 6, 5, 1, 1, '', false),
	(6, 1, '', 'fives', 0, 2, false, false, true, NULL, NULL, false, '2026-12-13 12:00:00+00', 4, 5, 3, NULL, '', false),
	(7, 0, '', 'partners', 14, 1, true, false, true, NULL, NULL, false, '2026-12-13 12:00:00+00', 1, 6, 1, NULL, '', false),
	(8, 1, '', 'partners', 0, 2, false, false, true, NULL, NULL, false, '2026-12-13 12:00:00+00', 2, 6, 3, NULL, '', false),
	(9, 2, '', 'partners', 14, 1, true, false, true, NULL, NULL, false, '2026-12-13 12:00:00+00', 3, 6, 1, NULL, '', false),
	(10, 3, '', 'partners', 0, 2, false, false, true, NULL, NULL, false, '2026-12-13 12:00:00+00', 4, 6, 3, NULL, '', false),
	(11, 0, '', 'draw', 0, 1, true, false, true, NULL, NULL, false, '2026-12-13 12:00:00+00', 3, 7, 1, NULL, '', false),
	(12, 1, '', 'draw', 0, 2, false, false, true, NULL, NULL, false, '2026-12-13 12:00:00+00', 5, 7, 2, NULL, '', false),
	(13, 0, '', 'block', 10, 1, true, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 4, 8, 1, NULL, '', false),
	(14, 1, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 5, 8, 2, NULL, '', false),
	(15, 0, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 1, 9, 3, NULL, '', false),
	(16, 1, '', 'block', 11, 1, true, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 3, 9, 1, NULL, '', false),
	(17, 0, '', 'block', 6, 1, true, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 2, 10, 1, NULL, '', false),
	(18, 1, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 6, 10, 4, NULL, '', false),
	(19, 0, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 4, 11, 3, 1, '', false),
	(20, 1, '', 'block', 17, 1, true, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 3, 11, 1, 1, '', false),
	(21, 0, '', 'block', 4, 1, true, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 2, 12, 1, 2, '', false),
	(22, 1, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 5, 12, 6, 4, '', false),
	(23, 0, '', 'block', 19, 1, true, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 1, 13, 3, 4, '', false),
	(24, 1, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 6, 13, 5, 4, '', false),
	(25, 0, '', 'block', 4, 1, true, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 3, 14, 1, 1, '', false),
	(26, 1, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 2, 14, 2, 1, '', false),
	(27, 0, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 4, 15, 4, 3, '', false),
	(28, 1, '', 'block', 10, 1, true, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 1, 15, 2, 3, '', false),
	(29, 0, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 5, 16, 6, 5, '', false),
	(30, 1, '', 'block', 14, 1, true, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 6, 16, 4, 5, '', false),
	(31, 0, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 1, 17, 3, 2, '', false),
	(32, 1, '', 'block', 5, 1, true, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 4, 17, 3, 4, '', false),
	(33, 0, '', 'block', 4, 1, true, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 2, 18, 2, 2, '', false),
	(34, 1, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 5, 18, 6, 6, '', false),
	(35, 0, '', 'block', 8, 1, true, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 4, 19, 2, 3, '', false),
	(36, 1, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 2, 19, 2, 2, '', false),
	(37, 0, '', 'fives', 20, 1, true, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 2, 20, 2, NULL, '', false),
	(38, 1, '', 'fives', 15, 2, false, false, true, NULL, NULL, false, '2026-12-14 12:00:00+00', 5, 20, 4, NULL, '', false),
	(39, 0, '', 'draw', 0, 1, true, false, true, 1500, 1550.014998750175, true, '2026-12-14 12:00:00+00', 2, 21, 1, NULL, '', false),
	(40, 1, '', 'draw', 0, 2, false, false, true, 1500, 1449.985001249825, true, '2026-12-14 12:00:00+00', 3, 21, 2, NULL, '', false),
	(41, 0, '', 'block', 17, 1, true, false, true, NULL, NULL, false, '2026-12-16 10:59:00+00', 7, 23, 5, NULL, '', false),
	(42, 1, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-16 10:59:00+00', 2, 23, 3, 2, '', false),
	(43, 0, '', 'block', 2, 1, true, false, true, NULL, NULL, false, '2026-12-16 10:59:00+00', 4, 24, 1, 2, '', false),
	(44, 1, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-16 10:59:00+00', 6, 24, 6, 6, '', false),
	(45, 0, '', 'block', 30, 1, true, false, true, NULL, NULL, false, '2026-12-16 10:59:00+00', 7, 25, 4, 5, '', false),
	(46, 1, '', 'block', 0, 2, false, false, true, NULL, NULL, false, '2026-12-16 10:59:00+00', 4, 25, 1, 1, '', false);
INSERT INTO public.games_move VALUES
	(1, 0, '6-6', 1),
	(2, 1, '6-5@6-6', 1),
	(3, 2, '6-0@6-6', 1),
	(4, 3, '1-0@6-0', 1),
	(5, 4, '6-4@6-6', 1),
	(6, 5, '3-1@1-0', 1),
	(7, 6, '5-2@6-5', 1),
	(8, 7, '4-2@6-4', 1),
	(9, 8, '2-0@5-2', 1),
	(10, 9, '2-1@4-2', 1),
	(11, 10, '0-0@2-0', 1),
	(12, 11, '1-1@2-1', 1),
	(13, 12, '4-1@1-1', 1),
	(14, 0, '6-6', 2),
	(15, 1, '6-5@6-6', 2),
	(16, 0, '4-4', 6),
	(17, 1, 'pass', 6),
	(18, 2, 'pass', 6),
	(19, 3, '4-0@4-4', 6),
	(20, 4, 'pass', 6),
	(21, 5, '6-0@4-0', 6),
	(22, 6, 'pass', 6),
	(23, 7, 'pass', 6),
	(24, 8, 'pass', 6),
	(25, 9, '6-2@6-0', 6),
	(26, 10, '2-1@6-2', 6),
	(27, 11, '1-1@2-1', 6),
	(28, 12, 'pass', 6),
	(29, 13, 'pass', 6),
	(30, 14, '1-0@1-1', 6),
	(31, 15, '5-0@1-0', 6),
	(32, 0, '6-6', 8),
	(33, 1, '6-0@6-6', 8),
	(34, 2, '4-0@6-0', 8),
	(35, 3, '4-3@4-0', 8),
	(36, 0, '1-1', 9),
	(37, 1, '5-1@1-1', 9),
	(38, 2, '5-0@5-1', 9),
	(39, 3, '6-1@1-1', 9),
	(40, 4, '4-0@5-0', 9),
	(41, 0, '3-3', 10),
	(42, 1, '4-3@3-3', 10),
	(43, 2, 'pass', 10),
	(44, 3, '6-4@4-3', 10),
	(45, 4, '6-2@6-4', 10),
	(46, 5, 'pass', 10),
	(47, 6, '5-2@6-2', 10),
	(48, 0, '3-3', 11),
	(49, 1, 'pass', 11),
	(50, 2, '3-1@3-3', 11),
	(51, 0, '3-3', 12),
	(52, 1, '6-3@3-3', 12),
	(53, 2, '5-3@3-3', 12),
	(54, 3, '6-4@6-3', 12),
	(55, 4, '6-5@5-3', 12),
	(56, 0, '3-3', 13),
	(57, 0, '5-5', 14),
	(58, 1, 'pass', 14),
	(59, 2, '5-4@5-5', 14),
	(60, 3, '4-2@5-4', 14),
	(61, 4, 'pass', 14),
	(62, 5, '6-2@4-2', 14),
	(63, 0, '5-5', 15),
	(64, 1, 'pass', 15),
	(65, 2, '5-3@5-5', 15),
	(66, 3, '3-1@5-3', 15),
	(67, 0, '5-5', 16),
	(68, 1, 'pass', 16),
	(69, 2, '5-1@5-5', 16),
	(70, 3, '2-1@5-1', 16),
	(71, 0, '5-5', 17),
	(72, 1, '6-5@5-5', 17),
	(73, 2, '5-4@5-5', 17),
	(74, 3, '4-0@5-4', 17),
	(75, 0, '5-5', 18),
	(76, 1, 'pass', 18),
	(77, 2, '5-1@5-5', 18),
	(78, 3, '1-0@5-1', 18),
	(79, 4, '5-0@5-5', 18),
	(80, 0, '5-5', 19),
	(81, 1, '5-2@5-5', 19),
	(82, 0, '2-2', 20),
	(83, 1, 'draw', 20),
	(84, 2, '2-1@2-2', 20),
	(85, 3, 'draw', 20),
	(86, 4, '5-1@2-1', 20),
	(87, 5, '5-3@5-1', 20),
	(88, 6, '6-3@5-3', 20),
	(89, 7, 'draw', 20),
	(90, 8, 'pass', 20),
	(91, 9, 'draw', 20),
	(92, 10, '5-2@2-2', 20),
	(93, 11, '5-4@5-2', 20),
	(94, 12, '4-0@5-4', 20),
	(95, 0, '5-5', 21),
	(96, 1, 'draw', 21),
	(97, 2, 'draw', 21),
	(98, 3, '5-1@5-5', 21),
	(99, 4, '6-5@5-5', 21),
	(100, 0, '5-5', 22),
	(101, 0, '1-1', 23),
	(102, 1, 'pass', 23),
	(103, 2, '4-1@1-1', 23),
	(104, 3, 'pass', 23),
	(105, 4, '4-2@4-1', 23),
	(106, 0, '6-1', 24),
	(107, 1, '3-1@6-1', 24),
	(108, 2, '6-0@6-1', 24),
	(109, 3, '3-2@3-1', 24),
	(110, 4, '1-0@6-0', 24),
	(111, 0, '2-2', 25),
	(112, 0, '6-6', 27),
	(113, 1, '6-0@6-6', 27),
	(114, 2, '6-3@6-6', 27),
	(115, 3, '6-4@6-6', 27),
	(116, 4, '1-0@6-0', 27),
	(117, 5, '3-3@6-3', 27),
	(118, 6, '5-1@1-0', 27),
	(119, 7, '4-2@6-4', 27),
	(120, 8, '5-3@3-3', 27),
	(121, 9, '2-2@4-2', 27),
	(122, 10, '5-2@5-1', 27),
	(123, 11, 'draw', 27),
	(124, 12, '6-1@6-6', 27),
	(125, 13, '2-1@2-2', 27),
	(126, 0, '6-6', 28),
	(127, 1, '6-4@6-6', 28),
	(128, 2, '6-3@6-6', 28),
	(129, 3, '3-3@6-3', 28),
	(130, 4, '5-3@3-3', 28),
	(131, 5, '4-4@6-4', 28),
	(132, 6, '5-2@5-3', 28),
	(133, 7, '2-2@5-2', 28),
	(134, 8, '2-1@2-2', 28),
	(135, 9, '1-1@2-1', 28),
	(136, 10, '1-0@1-1', 28),
	(137, 11, '6-0@1-0', 28),
	(138, 12, '5-1@1-1', 28),
	(139, 0, '6-6', 30),
	(140, 1, 'pass', 30),
	(141, 2, '6-4@6-6', 30),
	(142, 0, '5-5', 31),
	(143, 1, '5-2@5-5', 31),
	(144, 2, '6-2@5-2', 31),
	(145, 0, '6-6', 32),
	(146, 1, '6-4@6-6', 32);
INSERT INTO public.games_outboxentry VALUES
	(1, 'daily closing', '', '{"variant": "fives", "sealed_until": 1796774400000}', 1797379200000, 1799971200000, 0, ''),
	(2, 'call to a club''s table', '', '{"room_id": 3}', NULL, 1797165000000, 0, 'No process was running in time.'),
	(4, 'end of a call to a club''s table', '3', '{"room_id": 3}', NULL, 1797165000000, 0, 'No process was running in time.'),
	(5, 'call to a club''s table', '', '{"room_id": 4}', NULL, 1797165000000, 0, 'No process was running in time.'),
	(7, 'turn email', '4 1', '{"seq": 0, "room_id": 4, "player_id": 1}', NULL, 1797249600000, 0, 'No process was running in time.'),
	(8, 'end of a call to a club''s table', '4', '{"room_id": 4}', NULL, 1797165000000, 0, 'No process was running in time.'),
	(9, 'call to a club''s table', '', '{"room_id": 5}', NULL, 1797165000000, 0, 'No process was running in time.'),
	(11, 'end of a call to a club''s table', '5', '{"room_id": 5}', NULL, 1797165000000, 0, 'No process was running in time.'),
	(12, 'call to a club''s table', '', '{"room_id": 6}', NULL, 1797165000000, 0, 'No process was running in time.'),
	(13, 'end of a call to a club''s table', '6', '{"room_id": 6}', NULL, 1797165000000, 0, 'No process was running in time.'),
	(17, 'turn email', '6 1', '{"seq": 13, "room_id": 6, "player_id": 1}', NULL, 1797249900000, 0, 'No process was running in time.'),
	(18, 'call to a club''s table', '', '{"room_id": 7}', NULL, 1797165000000, 0, 'No process was running in time.'),
	(20, 'end of a call to a club''s table', '7', '{"room_id": 7}', NULL, 1797165000000, 0, 'No process was running in time.'),
	(24, 'turn email', '9 1', '{"seq": 3, "room_id": 9, "player_id": 1}', NULL, 1797336300000, 0, 'No process was running in time.'),
	(30, 'turn email', '13 1', '{"seq": 0, "room_id": 13, "player_id": 1}', NULL, 1797336000000, 0, 'No process was running in time.'),
	(35, 'turn email', '15 1', '{"seq": 2, "room_id": 15, "player_id": 1}', NULL, 1797336300000, 0, 'No process was running in time.'),
	(40, 'turn email', '17 1', '{"seq": 2, "room_id": 17, "player_id": 1}', NULL, 1797336300000, 0, 'No process was running in time.'),
	(47, 'clock alarm', '22', '{"room_id": 22, "player_id": 3}', 1797418800000, 1800010800000, 0, ''),
	(48, 'step of a tournament', '', '{"tournament_id": 3}', 1797418745000, 1828954745000, 0, ''),
	(53, 'daily closing', '', '{"variant": "fives", "sealed_until": 1797465600000}', 1798070400000, 1800662400000, 0, ''),
	(60, 'turn email', '27 1', '{"seq": 13, "room_id": 27, "player_id": 1}', 1797419040000, 1797505440000, 0, ''),
	(62, 'turn email', '30 1', '{"seq": 3, "room_id": 30, "player_id": 1}', 1797419040000, 1797505440000, 0, ''),
	(65, 'turn email', '32 1', '{"seq": 2, "room_id": 32, "player_id": 1}', 1797422700000, 1797509100000, 0, ''),
	(66, 'push message', '2 room 34', '{"topic": "room 34", "device": 2, "notice": "invited", "details": {"room_id": 34}, "player_id": 5}', 1797422400000, 1797508800000, 0, ''),
	(67, 'call to a club''s table', '', '{"room_id": 35}', 1797422400000, 1797424200000, 0, ''),
	(68, 'call to a club''s table', '', '{"room_id": 36}', 1797422400000, 1797424200000, 0, ''),
	(69, 'end of a call to a club''s table', '36', '{"room_id": 36}', 1797422400000, 1797424200000, 0, ''),
	(72, 'news of a rematch', '37', '{"room_id": 37}', 1797422400000, 1800014400000, 0, ''),
	(73, 'push message', '2 room 37', '{"topic": "room 37", "device": 2, "notice": "sat down", "details": {"room_id": 37, "newcomer_id": 2}, "player_id": 5}', 1797422400000, 1797508800000, 0, ''),
	(74, 'step of a tournament', '4', '{"tournament_id": 4}', 1797422460000, 1828958460000, 0, ''),
	(75, 'daily level', '', '{"row_id": 1}', 1797422400000, 1800014400000, 0, ''),
	(76, 'daily closing', '', '{"variant": "draw", "sealed_until": 1797465600000}', 1798070400000, 1800662400000, 0, ''),
	(77, 'confirmation email', '2', '{"address": "bodil@example.org", "language": "en", "player_id": 2}', 1797422400000, 1797508800000, 0, ''),
	(78, 'reset email', '', '{"address": "ada@example.org", "language": "en"}', 1797422400000, 1797426000000, 0, '');
INSERT INTO public.games_placecount VALUES
	(673, 'fives', 'ever', 1, -2, 2, 0, 1),
	(674, 'block', 'ever', 2, -3, 3, 0, 1),
	(675, 'fives', '2026-W50', 0, 0, 0, 0, 2),
	(676, 'draw', '2026-W51', 1, -1, 1, 0, 1),
	(677, 'block', 'ever', 1, 0, 4, 0, 1),
	(678, 'block', '2026-12', 1, 0, 4, 0, 1),
	(679, 'fives', '2026-12', 1, -1, 2, 0, 2),
	(680, 'block', '2026-12', 2, 0, 4, 0, 1),
	(681, 'block', '2026-W51', 1, 0, 4, 0, 1),
	(682, 'draw', '2026-12', 0, 0, 0, 0, 1),
	(683, 'block', '2026-12', 2, -2, 4, 0, 1),
	(684, 'draw', '2026-W51', 0, -1, 0, 0, 1),
	(685, 'block', '2026-12', 1, -1, 4, 0, 1),
	(686, 'block', '2026-W51', 1, -2, 2, 0, 1),
	(687, 'block', 'ever', 0, 0, 0, 0, 1),
	(688, 'fives', 'ever', 0, -2, 0, 0, 1),
	(689, 'fives', 'ever', 2, 0, 1, 0, 2),
	(690, 'fives', '2026-W50', 2, 0, 1, 0, 2),
	(691, 'block', '2026-W51', 2, -3, 3, 0, 1),
	(692, 'block', '2026-W51', 1, -4, 7, 0, 1),
	(693, 'block', '2026-12', 0, 0, 0, 0, 1),
	(694, 'partners', '2026-12', 1, 0, 1, 0, 2),
	(695, 'block', '2026-12', 0, -1, 0, 0, 1),
	(696, 'draw', '2026-W50', 2, -1, 1, 0, 1),
	(697, 'fives', '2026-12', 2, 0, 1, 0, 2),
	(698, 'draw', '2026-W50', 2, 0, 1, 0, 1),
	(699, 'fives', '2026-W51', 1, -1, 1, 0, 1),
	(700, 'fives', '2026-W50', 1, 0, 1, 0, 2),
	(701, 'block', '2026-12', 1, -3, 6, 0, 1),
	(702, 'draw', 'ever', 2, -1, 1, 0, 1),
	(703, 'draw', '2026-12', 2, -1, 2, 0, 1),
	(704, 'block', 'ever', 2, -1, 4, 0, 1),
	(705, 'block', '2026-12', 2, -3, 6, 0, 1),
	(706, 'partners', 'ever', 0, -1, 0, 0, 2),
	(707, 'draw', '2026-W51', 2, -1, 1, 0, 1),
	(708, 'fives', '2026-W51', 2, 0, 1, 0, 1),
	(709, 'partners', 'ever', 1, -1, 1, 0, 2),
	(710, 'partners', 'ever', 2, -1, 1, 0, 2),
	(711, 'fives', '2026-W50', 0, -1, 0, 0, 1),
	(712, 'draw', '2026-12', 2, -1, 1, 0, 1),
	(713, 'partners', '2026-W50', 0, 0, 0, 0, 2),
	(714, 'block', '2026-12', 0, -4, 0, 0, 1),
	(715, 'partners', '2026-W50', 0, -1, 0, 0, 2),
	(716, 'draw', 'ever', 0, -1, 0, 0, 2),
	(717, 'draw', 'ever', 2, 0, 1, 0, 1),
	(718, 'fives', '2026-W50', 2, -2, 2, 0, 1),
	(719, 'block', '2026-12', 1, -2, 4, 0, 1),
	(720, 'draw', '2026-12', 2, 0, 1, 0, 1),
	(721, 'draw', '2026-W51', 1, 0, 1, 0, 1),
	(722, 'partners', 'ever', 1, 0, 1, 0, 2),
	(723, 'partners', '2026-W50', 1, 0, 1, 0, 2),
	(724, 'block', '2026-W51', 0, -2, 0, 0, 2),
	(725, 'fives', 'ever', 1, -1, 2, 0, 2),
	(726, 'block', 'ever', 1, -4, 7, 0, 1),
	(727, 'partners', '2026-12', 2, -1, 1, 0, 2),
	(728, 'fives', 'ever', 0, 0, 0, 0, 2),
	(729, 'fives', '2026-W50', 1, -2, 2, 0, 1),
	(730, 'block', 'ever', 0, -1, 0, 0, 1),
	(731, 'block', 'ever', 1, -3, 3, 0, 1),
	(732, 'draw', '2026-W50', 0, -1, 0, 0, 1),
	(733, 'partners', '2026-12', 1, -1, 1, 0, 2),
	(734, 'fives', '2026-12', 0, 0, 0, 0, 2),
	(735, 'block', 'ever', 2, -2, 2, 0, 1),
	(736, 'block', '2026-12', 2, -1, 4, 0, 1),
	(737, 'block', '2026-12', 1, -3, 3, 0, 1),
	(738, 'block', 'ever', 2, 0, 4, 0, 1),
	(739, 'fives', '2026-W51', 0, -1, 0, 0, 1),
	(740, 'block', 'ever', 1, -1, 4, 0, 1),
	(741, 'block', '2026-W51', 1, -2, 4, 0, 1),
	(742, 'partners', '2026-W50', 2, 0, 1, 0, 2),
	(743, 'fives', '2026-12', 2, -1, 2, 0, 2),
	(744, 'partners', '2026-12', 2, 0, 1, 0, 2),
	(745, 'block', '2026-12', 1, -2, 2, 0, 1),
	(746, 'block', 'ever', 2, -2, 4, 0, 1),
	(747, 'draw', '2026-W50', 1, -1, 1, 0, 1),
	(748, 'draw', 'ever', 0, 0, 0, 0, 1),
	(749, 'block', '2026-W51', 1, -3, 3, 0, 1),
	(750, 'block', 'ever', 0, -2, 0, 0, 2),
	(751, 'draw', '2026-W51', 0, 0, 0, 0, 1),
	(752, 'draw', '2026-12', 1, 0, 1, 0, 1),
	(753, 'block', '2026-W51', 1, -3, 6, 0, 1),
	(754, 'fives', 'ever', 1, 0, 1, 0, 2),
	(755, 'block', 'ever', 2, -3, 6, 0, 1),
	(756, 'partners', '2026-12', 0, 0, 0, 0, 2),
	(757, 'block', 'ever', 1, -2, 4, 0, 1),
	(758, 'block', 'ever', 1, -2, 2, 0, 1),
	(759, 'draw', '2026-12', 0, -1, 0, 0, 2),
	(760, 'block', 'ever', 0, -3, 0, 0, 2),
	(761, 'draw', '2026-W50', 1, 0, 1, 0, 1),
	(762, 'draw', '2026-12', 1, -1, 2, 0, 1),
	(763, 'fives', '2026-W51', 1, 0, 1, 0, 1),
	(764, 'fives', 'ever', 0, -1, 0, 0, 2),
	(765, 'block', '2026-W51', 2, -1, 4, 0, 1),
	(766, 'block', 'ever', 2, -4, 7, 0, 1),
	(767, 'block', '2026-12', 2, -2, 2, 0, 1),
	(768, 'draw', '2026-12', 1, -1, 1, 0, 1),
	(769, 'fives', '2026-W51', 0, 0, 0, 0, 1),
	(770, 'block', '2026-12', 1, -4, 7, 0, 1),
	(771, 'block', '2026-W51', 1, -1, 4, 0, 1),
	(772, 'block', '2026-W51', 0, -4, 0, 0, 1),
	(773, 'partners', '2026-W50', 2, -1, 1, 0, 2),
	(774, 'block', '2026-W51', 0, -3, 0, 0, 2),
	(775, 'block', '2026-W51', 2, -2, 4, 0, 1),
	(776, 'fives', 'ever', 2, -2, 2, 0, 1),
	(777, 'block', '2026-12', 2, -3, 3, 0, 1),
	(778, 'draw', 'ever', 1, -1, 2, 0, 1),
	(779, 'partners', 'ever', 0, 0, 0, 0, 2),
	(780, 'draw', '2026-W50', 0, 0, 0, 0, 1),
	(781, 'block', 'ever', 0, -4, 0, 0, 1),
	(782, 'fives', '2026-W50', 2, -1, 2, 0, 1),
	(783, 'fives', '2026-W51', 2, -1, 1, 0, 1),
	(784, 'block', '2026-W51', 2, -3, 6, 0, 1),
	(785, 'partners', '2026-W50', 1, -1, 1, 0, 2),
	(786, 'block', '2026-W51', 2, -4, 7, 0, 1),
	(787, 'fives', '2026-12', 0, -1, 0, 0, 2),
	(788, 'fives', '2026-W50', 0, -2, 0, 0, 1),
	(789, 'block', 'ever', 1, -3, 6, 0, 1),
	(790, 'block', '2026-W51', 0, 0, 0, 0, 1),
	(791, 'block', '2026-W51', 2, 0, 4, 0, 1),
	(792, 'fives', '2026-12', 1, -2, 2, 0, 1),
	(793, 'fives', 'ever', 2, -1, 2, 0, 2),
	(794, 'block', '2026-12', 2, -4, 7, 0, 1),
	(795, 'draw', 'ever', 1, -1, 1, 0, 1),
	(796, 'block', '2026-12', 0, -3, 0, 0, 2),
	(797, 'block', '2026-12', 0, -2, 0, 0, 2),
	(798, 'fives', '2026-12', 0, -2, 0, 0, 1),
	(799, 'fives', '2026-12', 1, 0, 1, 0, 2),
	(800, 'fives', '2026-W50', 1, -1, 2, 0, 1),
	(801, 'block', '2026-W51', 0, -1, 0, 0, 1),
	(802, 'block', '2026-W51', 2, -2, 2, 0, 1),
	(803, 'partners', 'ever', 2, 0, 1, 0, 2),
	(804, 'draw', 'ever', 2, -1, 2, 0, 1),
	(805, 'draw', '2026-W51', 2, 0, 1, 0, 1),
	(806, 'partners', '2026-12', 0, -1, 0, 0, 2),
	(807, 'draw', 'ever', 1, 0, 1, 0, 1),
	(808, 'fives', '2026-12', 2, -2, 2, 0, 1),
	(809, 'draw', 'rating', 0, -1550, 0, 0, 1),
	(810, 'draw', 'rating', 0, -1449, 0, 0, 1),
	(811, 'draw', 'rating', 1, -1550, -1550.014998750175, 0, 1),
	(812, 'draw', 'rating', 1, -1449, -1449.985001249825, 0, 1),
	(813, 'draw', 'rating', 2, -1550, -1550.014998750175, 0, 1),
	(814, 'draw', 'rating', 2, -1449, -1449.985001249825, 0, 1);
INSERT INTO public.games_player VALUES
	(1, 'pbkdf2_sha256$1000000$5rJBKNDhfNDGtwY2JuqxxU$6CAdne1AXoFDLP7g5+j68sZDa6fS+9T5j9rlLdyEAAk=', '2026-12-08 12:00:00+00', false, 'f5b165224a58b791', 'ada', 'Ada', 'ada@example.org', '', true, false, false, true, false, '2026-12-08 12:00:00+00', 0, false, '{}', 0),
	(2, 'pbkdf2_sha256$1000000$nlPW8LKLcCQuRiUkjmCBf6$bpX3CwhXWcOJhMWwWdCFpE6xPktbTb0EZ+TmXoA6VmU=', '2026-12-14 12:00:00+00', false, 'df6af1d8303e61cd', 'bodil', 'Bodil', 'bodil@example.org', '', false, false, false, true, false, '2026-12-08 12:00:00+00', 0, true, '{}', 0),
	(3, 'pbkdf2_sha256$1000000$ZRK9OWECjETal31cFCCSJm$IFj6k+DtY20jmk/ezaT9Y3dxI972+YfafetZCo5gLd0=', '2026-12-08 12:00:00+00', false, 'c4bb86c3d1c42710', 'íñigo 🎲', 'Íñigo 🎲', '', 'es', false, false, false, true, false, '2026-12-08 12:00:00+00', 0, false, '{}', 0),
	(4, '!NEuTApWcj08KTJzz2X13nCctplnirFNzyX7EkswC', '2026-12-08 12:00:00+00', false, '3c344c4189eb2f1e', NULL, 'Gustav', '', '', false, true, false, true, false, '2026-12-08 12:00:00+00', 0, false, '{}', 0),
	(5, '!D3eHl89p7JAWGYGzWR29yClkVrISp1q5ky2SmtKJ', '2026-12-08 12:00:00+00', false, '7bd5d47e446fcec2', NULL, 'Halima', '', '', false, true, false, true, false, '2026-12-08 12:00:00+00', 0, false, '{}', 0),
	(6, '!fdjtc6bAVC3MLizvu5Uml6wvj9K5aOfuZGsF9hvY', '2026-12-08 12:00:00+00', false, 'a3d811736110e578', NULL, 'Rexford', '', '', false, true, false, true, false, '2026-12-08 12:00:00+00', 0, false, '{}', 0),
	(7, '!NaiHFbVn1A8irc9rB1ugbOqwdAWnvsGXcCBPgB5P', '2026-12-08 12:00:00+00', false, '1bcccea696762e61', NULL, 'Lorna', '', '', false, true, false, true, false, '2026-12-08 12:00:00+00', 0, false, '{}', 0),
	(8, '!gHof5U3euI2Ta4tBWWCuWreuPYPWsVS3FoBCjzB0', '2026-12-14 12:00:00+00', false, 'cc0861b4a77c9d81', NULL, 'Passerby', '', '', false, true, false, true, false, '2026-12-14 12:00:00+00', 0, false, '{}', 0),
	(9, '!IMlADPUIKxjRraETxu0JEvcHMmoR3WjvsLSWwbRu', '2026-12-16 10:59:00+00', false, 'dd400d552449a799', NULL, 'Lorna', '', '', false, true, false, true, false, '2026-12-16 10:59:00+00', 0, false, '{}', 0),
	(10, '!GWsyDumaz1DP4HLFG41lOvQJbKKHymUDB9r7WO0N', '2026-12-16 10:59:00+00', false, 'd386217dbf08a622', NULL, 'Tardy', '', '', false, true, false, true, false, '2026-12-16 10:59:00+00', 0, false, '{}', 0),
	(11, '!PlXg5176zl5W5iGtIdtgEU1fZ2R3DnnIoQ0BCSDi', '2026-12-16 10:59:00+00', false, 'd81078941f82198d', NULL, 'Gustav', '', '', false, true, false, true, false, '2026-12-16 10:59:00+00', 0, false, '{}', 0);
INSERT INTO public.games_pulse VALUES
	(1, 1797422400000, '');
INSERT INTO public.games_pushsubscription VALUES
	(1, '9aff75bd16ae6e74f7f80ab35681d426', 'oz0b991mlvrrus1c5ub0piaaasbkndha', 'http://127.0.0.1:37417/send/_nPr7GIDBOMLHoKI', 'BAbOYgBX3zyh2VS2xf1fG7vF6ka-cBvGwP_gREm9V2xh_Rq5grw-Qs2DC6mMoh8Kiy4OrJ8rrr11t9uYjrSx17I', 'BPQdgg3nRo2Eb6NcoanHQQ', 'BKONIWIP7zqCEmiyYuXCS-pkETAOKB9esVkfXxdgY6rJp5ocfNcMWr01V2KZdmv_V6Yz_uWqPzVt8mJ-pvLGjyw', 'en', 1797346800000, 3),
	(2, 'bbb6eba24ac928ee5cf5ef5590c6aa56', '3r2bqfzmc6miqsqflshfzg7jbc2t4u48', 'http://127.0.0.1:37417/send/Sv0O06E6r1dVof46', 'BMPs8YchMEWDyZyE2TP_RR8FzCVxdIUczzTf1EpI0QSZtU4jjBfi1WrMn7oby-mAF3foCrIN8_nlzAMH1Ln2fQM', 'Q-4u6tCAI5I6NbLQO4ikQA', 'BKONIWIP7zqCEmiyYuXCS-pkETAOKB9esVkfXxdgY6rJp5ocfNcMWr01V2KZdmv_V6Yz_uWqPzVt8mJ-pvLGjyw', 'en', 1797346800000, 5);
INSERT INTO public.games_ratedmeeting VALUES
	(1, 20801, 1, 2, 3);
INSERT INTO public.games_rating VALUES
	(1, 'draw', 1550.014998750175, 196.88861040259698, 1, 2),
	(2, 'draw', 1449.985001249825, 196.88861040259698, 1, 3);
INSERT INTO public.games_revocation VALUES
	(1, 8, '', '', 1797249600000),
	(2, 8, '41af21526db29f201986048b8447c749', '', 1797249600000);
INSERT INTO public.games_rivalry VALUES
	(1, 1, 0, 1, 1, 6),
	(2, 2, 0, 0, 1, 2),
	(3, 1, 0, 1, 4, 6),
	(5, 2, 0, 1, 1, 4),
	(6, 1, 0, 2, 2, 3),
	(7, 2, 0, 0, 3, 4),
	(8, 1, 0, 0, 3, 5),
	(9, 1, 0, 0, 4, 5),
	(10, 0, 0, 1, 1, 3),
	(11, 1, 0, 0, 2, 6),
	(13, 3, 0, 0, 2, 5),
	(17, 0, 0, 1, 5, 6),
	(20, 0, 0, 1, 2, 4),
	(24, 0, 0, 1, 2, 7),
	(26, 0, 0, 1, 4, 7);
INSERT INTO public.games_room VALUES
	(1, '8B476P', 'fives', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '', NULL, false, false, false, 0, '[]', NULL, 15, 13, 'finished', 1, NULL, 'd211a5c7f81010270875c8b723c8fd6e9eff97c91a79396b38feffe0f1ce676c', NULL, 1796731200000, '', NULL, '2026-12-08 12:00:00+00', '2026-12-08 12:00:00+00', '2026-12-08 12:00:00+00', 'daily', NULL, NULL, NULL, NULL, '[]', 'one_side', 'bot', NULL, false, '25 5', 1796774400000, false),
	(2, 'MWMMWX', 'fives', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '', NULL, false, false, false, 0, '[]', NULL, 4, 2, 'playing', 1, 0, 'd211a5c7f81010270875c8b723c8fd6e9eff97c91a79396b38feffe0f1ce676c', NULL, 1796731200000, '', NULL, '2026-12-08 12:00:00+00', '2026-12-08 12:00:00+00', NULL, 'daily', NULL, NULL, NULL, NULL, '[]', 'one_side', 'bot', NULL, false, '0 0', 1796774400000, false),
	(3, 'P3ZZG2', 'fives', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": null, "target": 250, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '{}', 'fives', NULL, false, false, false, 0, '[]', NULL, 5, 0, 'finished', 1, NULL, 'fed8b6b8357e44cd3129903ac1d45597a242fdf11f8f2b1a39f3c3e693114351', NULL, 1797163200000, 'resigned', 1, '2026-12-13 12:00:00+00', '2026-12-13 12:00:00+00', '2026-12-13 12:00:00+00', 'friendly', NULL, NULL, NULL, NULL, '[]', '', 'no_clock', NULL, false, '0 0', NULL, false),
	(4, 'GKX73C', 'fives', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": null, "target": 250, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '{}', 'fives', NULL, false, false, false, 0, '[]', NULL, 5, 0, 'finished', 1, NULL, 'cf999661f967bdafdf0e7337420c13f8f5d40f6ce079d1b987376f07bcb81287', NULL, 1797163200000, 'resigned', 1, '2026-12-13 12:00:00+00', '2026-12-13 12:00:00+00', '2026-12-13 12:00:00+00', 'friendly', NULL, NULL, NULL, NULL, '[]', '', 'no_clock', NULL, false, '0 0', NULL, false),
	(5, 'X4572G', 'fives', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": null, "target": 250, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '{}', 'fives', NULL, false, false, false, 0, '[]', NULL, 5, 0, 'finished', 1, NULL, 'df111a3b3df245ada90802389a78cdc29492a875f74ac6f3aa202f4ad9892fed', NULL, 1797163200000, 'resigned', 1, '2026-12-13 12:00:00+00', '2026-12-13 12:00:00+00', '2026-12-13 12:00:00+00', 'friendly', NULL, NULL, NULL, NULL, '[]', '', 'no_clock', NULL, false, '0 0', NULL, false),
	(6, 'GPCBFK', 'block', 4, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": true, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "teams": true, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 24, 16, 'finished', 1, NULL, '878d972f9a451da1305317feed6740b9bd7425dcb03de04bf0a4f21e0adc3ebe', NULL, 1797163200000, '', NULL, '2026-12-13 12:00:00+00', '2026-12-13 12:00:00+00', '2026-12-13 12:00:00+00', 'friendly', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '14 0 14 0', NULL, false),
	(7, '4P3F26', 'draw', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "rounds": 5, "target": null, "blocked": "lightest", "drawing": "until_playable", "pips_of": "opponents", "spinners": "all", "later_lead": "as_first", "winner_leads": false}', '{}', 'draw', NULL, false, false, false, 0, '[]', NULL, 5, 0, 'finished', 1, NULL, '59340f6cf6c1f9810d387dd45ce301e94a2599abf5fd99301d8fa94d13abbe48', NULL, 1797163200000, 'resigned', 1, '2026-12-13 12:00:00+00', '2026-12-13 12:00:00+00', '2026-12-13 12:00:00+00', 'friendly', NULL, NULL, NULL, NULL, '[]', '', 'no_clock', NULL, false, '0 0', NULL, false),
	(8, 'BPTK5F', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 8, 4, 'finished', 1, NULL, 'e30348c7a421e82944385c857e1007d7b95dac64d892da5efc8d5c7d438a96bb', NULL, 1797249600000, '', NULL, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '10 0', NULL, false),
	(9, '7228ZX', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 9, 5, 'finished', 1, NULL, '86399207685d2578acfb210bd6c8fb4e3cd910b4a24a2ad9bb30b2fb253c649d', NULL, 1797249600000, '', NULL, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '0 11', NULL, false),
	(10, 'XVPCZK', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 11, 7, 'finished', 1, NULL, '8de3da970d560394e3f2c264d806aca54e019c2bf0fe282bd4b49280c790183a', NULL, 1797249600000, '', NULL, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '6 0', NULL, false),
	(11, '69CRHR', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 7, 3, 'finished', 1, NULL, '41277601c77b39621ba19dc8870461db595d0bd237b363f437aadce2a7dc3ef0', NULL, 1797249600000, '', NULL, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '0 17', NULL, false),
	(12, 'CG85K6', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 9, 5, 'finished', 1, NULL, 'b7a191bd18323383e8ca23cf8f7d16219919c884698003c72c26b58f90ae9a34', NULL, 1797249600000, '', NULL, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '4 0', NULL, false),
	(13, 'CHB768', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 5, 1, 'finished', 1, NULL, '5b47146d57cd20f3ba185e0e0b7d297b4cfcb8de6c575f5dfa79eb91963ced8d', NULL, 1797249600000, '', NULL, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '19 0', NULL, false),
	(14, '5V5DBN', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 10, 6, 'finished', 1, NULL, '513a9f950edc472eab136bdc8c307317977e66ccd33e108dee950ecce317edd9', NULL, 1797249600000, '', NULL, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '4 0', NULL, false),
	(15, 'W2C7Q6', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 8, 4, 'finished', 1, NULL, '150a02d1b6bd52ee41f35a41d63d4f08c0967cd7eed18df1012b51ac263d0912', NULL, 1797249600000, '', NULL, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '0 10', NULL, false),
	(16, '2NF6XW', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 8, 4, 'finished', 1, NULL, '12d54e15b55d3ade56d645048ebaf773db33ba0340aa0fc184226ec16a81fc47', NULL, 1797249600000, '', NULL, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '0 14', NULL, false),
	(17, '3FV79N', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 8, 4, 'finished', 1, NULL, 'ab0e49793f993b1d63ea0c061a8edf4f0c68f562cc4ae5578553c16be0f5d3cb', NULL, 1797249600000, '', NULL, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '0 5', NULL, false),
	(18, '2FTNQP', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 9, 5, 'finished', 1, NULL, '0c58233021de274273ced71b0aa2e24049815ae6a541ebbaeaf5968218850bfa', NULL, 1797249600000, '', NULL, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '4 0', NULL, false),
	(19, '5H9TMG', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 6, 2, 'finished', 1, NULL, 'f5c49204cd75b66554847e25bb200b09e99905b88891bbf5ecac0429ef541772', NULL, 1797249600000, '', NULL, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '8 0', NULL, false),
	(20, '99C3WN', 'fives', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', '{"code": "MN974J", "kept": [0], "seat": 1, "begun": false, "seated": [1], "changed": false}', 19, 13, 'finished', 1, NULL, '06553dccffdaeeb1a7dd3f847a946a73c05b2339ec021e86578404a624f9db07', NULL, 1797249600000, '', NULL, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'friendly', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '20 15', NULL, false),
	(21, 'TNPTVT', 'draw', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "rounds": 5, "target": null, "blocked": "lightest", "drawing": "until_playable", "pips_of": "opponents", "spinners": "all", "later_lead": "as_first", "winner_leads": false}', '{}', 'draw', 86400, false, false, true, 0, '[]', NULL, 10, 5, 'finished', 1, NULL, 'e89ac9bc9570714c28c82c20f482c8f73f434e363d0323e0030a250c945a6f4e', NULL, 1797249600000, 'resigned', 1, '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', '2026-12-14 12:00:00+00', 'friendly', NULL, NULL, NULL, NULL, '[]', '', '', NULL, false, '0 0', NULL, false),
	(22, 'JJBKHZ', 'fives', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": null, "target": 60, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '{"target": 60}', '', 86400, false, false, false, 0, '[]', NULL, 5, 1, 'playing', 1, 0, '90478028ef438a6a97f49f90788a9a402250612120c32b02832b8b8fefa7f3e0', 1797433200000, 1797346800000, '', NULL, '2026-12-15 15:00:00+00', '2026-12-15 15:00:00+00', NULL, 'friendly', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '0 0', NULL, false),
	(23, 'R5H7X7', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 9, 5, 'finished', 1, NULL, '7d35c992b54a95ac2f5585e5bfd1d56ecc9966977ec2b131edb20a7ea38bbb1a', NULL, 1797418740000, '', NULL, '2026-12-16 10:59:00+00', '2026-12-16 10:59:00+00', '2026-12-16 10:59:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '17 0', NULL, false),
	(24, '39H3NB', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 9, 5, 'finished', 1, NULL, '29bf1df04b317caafc01db63226bcb4b302e0d8141e3f27f753b670448da4953', NULL, 1797418740000, '', NULL, '2026-12-16 10:59:00+00', '2026-12-16 10:59:00+00', '2026-12-16 10:59:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '2 0', NULL, false),
	(25, 'WRHMJ9', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 5, 1, 'finished', 1, NULL, '3bb3e26deb1e8936c5aa3b447916a9ac3e01ae18d69373d6c275156185d6a3ee', NULL, 1797418740000, '', NULL, '2026-12-16 10:59:00+00', '2026-12-16 10:59:00+00', '2026-12-16 10:59:00+00', 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '30 0', NULL, false),
	(26, 'D6FVTQ', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 2, 0, 'waiting', 0, NULL, '2d8787db93d0e6533ecfa6cf5a4aaffcc8153790460d5fc8b1bd9822ecf8ce56', 1797505140000, 1797418740000, '', NULL, '2026-12-16 10:59:00+00', NULL, NULL, 'tournament', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '0 0', NULL, false),
	(27, 'VM68WX', 'fives', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '', NULL, false, false, false, 0, '[]', NULL, 16, 14, 'finished', 1, NULL, 'de6473418983d3b8af2afc6013df07d8bed624497a9f47e0f2ff6fbe954fbcfa', NULL, 1797418740000, '', NULL, '2026-12-16 10:59:00+00', '2026-12-16 10:59:00+00', '2026-12-16 10:59:00+00', 'daily', NULL, NULL, NULL, NULL, '[]', 'one_side', 'bot', NULL, false, '25 0', 1797465600000, false),
	(28, '2VWHH8', 'fives', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '', NULL, false, false, false, 0, '[]', NULL, 15, 13, 'finished', 1, NULL, 'de6473418983d3b8af2afc6013df07d8bed624497a9f47e0f2ff6fbe954fbcfa', NULL, 1797418740000, '', NULL, '2026-12-16 10:59:00+00', '2026-12-16 10:59:00+00', '2026-12-16 10:59:00+00', 'daily', NULL, NULL, NULL, NULL, '[]', 'one_side', 'bot', NULL, false, '15 20', 1797465600000, false),
	(29, 'GP4692', 'fives', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '', NULL, false, false, false, 0, '[]', NULL, 1, 0, 'waiting', 0, NULL, '6d40318c9d8a06582a0b19ea5785e4e1390873d6f673e6af8adac988b71b087c', 1797465600000, 1797418740000, '', NULL, '2026-12-16 10:59:00+00', NULL, NULL, 'daily', NULL, NULL, NULL, NULL, '[]', 'one_side', 'bot', NULL, false, NULL, 1797465600000, false),
	(30, '6JT2DF', 'block', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"rounds": 1}', '', NULL, false, false, false, 0, '[7]', NULL, 9, 3, 'playing', 1, 0, '2b670d224313712b0b30a32ad97e36e94d0cc8896b158536a24c9c44357055c2', NULL, 1797418740000, '', NULL, '2026-12-16 10:59:00+00', '2026-12-16 10:59:00+00', NULL, 'friendly', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '0 0', NULL, false),
	(31, 'DVGQ75', 'draw', 3, '{"set": 6, "hand": 5, "lead": "highest_double", "teams": false, "rounds": 2, "target": null, "blocked": "lightest", "drawing": "until_playable", "pips_of": "opponents", "spinners": "all", "later_lead": "as_first", "winner_leads": false}', '{"rounds": 2}', '', NULL, false, false, false, 0, '[]', NULL, 12, 3, 'playing', 1, 1, '2e61353ca7390fde58a6a9f14c999e9a45ec8fc7407e4df4025c11b754ce23e3', NULL, 1797418740000, '', NULL, '2026-12-16 10:59:00+00', '2026-12-16 10:59:00+00', NULL, 'friendly', NULL, NULL, NULL, NULL, '[{"agreed": [], "person": 10, "owner_id": null, "is_refused": false, "is_contested": false}, {"agreed": [1], "person": 11, "owner_id": 4, "is_refused": false, "is_contested": false}]', '', 'house_rules', NULL, false, '0 0 0', NULL, false),
	(32, 'QKPM29', 'draw', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "rounds": null, "target": 40, "blocked": "lightest", "drawing": "until_playable", "pips_of": "opponents", "spinners": "all", "later_lead": "as_first", "winner_leads": false}', '{"target": 40}', '', NULL, false, false, false, 0, '[]', NULL, 6, 2, 'playing', 1, 0, '6b78c1fdefffc1c91a50b725aff718d470210120650e455725485c1df6d47c9d', NULL, 1797422400000, '', NULL, '2026-12-16 12:00:00+00', '2026-12-16 12:00:00+00', NULL, 'friendly', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '0 0', NULL, false),
	(33, '2GBG8B', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 4, 0, 'playing', 1, 0, '822ee3904920ed14b168c6f3300048448b8c695d506109e4f355a94b69967f90', NULL, 1797422400000, '', NULL, '2026-12-16 12:00:00+00', '2026-12-16 12:00:00+00', NULL, 'friendly', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, '0 0', NULL, false),
	(34, 'ZMX972', 'block', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "rounds": 1, "target": null, "blocked": "lightest", "capicua": 0, "drawing": "never", "pips_of": "opponents", "chuchazo": 0, "spinners": "none", "later_lead": "as_first", "pass_bonus": 0, "early_bonus": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 0, '[]', NULL, 1, 0, 'waiting', 0, NULL, 'f680c7885e34d1ecffd1431db75d3075730692e52773f546fc3c941b06cb79c9', 1798027200000, 1797422400000, '', NULL, '2026-12-16 12:00:00+00', NULL, NULL, 'friendly', NULL, NULL, NULL, NULL, '[]', '', 'house_rules', NULL, false, NULL, NULL, false),
	(35, 'HF4Z2C', 'fives', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": null, "target": 250, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '{}', 'fives', NULL, false, false, false, 0, '[]', NULL, 1, 0, 'waiting', 0, NULL, 'a862b60b329de8d35c7bb54b28732b0345ee199dea18a0ab916db903958b7817', 1798027200000, 1797422400000, '', NULL, '2026-12-16 12:00:00+00', NULL, NULL, 'friendly', NULL, NULL, NULL, NULL, '[]', '', 'no_clock', NULL, false, NULL, NULL, false),
	(36, 'KM48CB', 'fives', 2, '{"set": 6, "hand": 7, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": null, "target": 250, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '{}', 'fives', NULL, false, false, false, 0, '[]', NULL, 2, 0, 'waiting', 0, NULL, '9364dd697c5b771d61997cd3f14b93e2687535ca80fb3e0a88a91b30ab9c583d', 1798027200000, 1797422400000, '', NULL, '2026-12-16 12:00:00+00', NULL, NULL, 'friendly', NULL, NULL, NULL, NULL, '[]', '', 'no_clock', NULL, false, '0 0', NULL, false),
	(37, 'MN974J', 'fives', 2, '{"set": 6, "hand": 3, "lead": "highest_double", "teams": false, "get_in": 0, "rounds": 1, "target": null, "blocked": "last_player", "drawing": "once", "spinners": "all", "later_lead": "as_first", "lead_scores": false, "winner_leads": false}', '{"hand": 3, "rounds": 1}', '', NULL, false, false, false, 1, '[]', NULL, 2, 0, 'waiting', 0, NULL, 'a35217c99df4f7fcd60e3896f58bc76bd7217a299b38951d51bf6e730aa4d92a', 1798027200000, 1797422400000, '', NULL, '2026-12-16 12:00:00+00', NULL, NULL, 'friendly', NULL, NULL, 20, NULL, '[]', '', 'house_rules', NULL, false, '0 0', NULL, false);
INSERT INTO public.games_round VALUES
	(1, 1, '16c6e9c92d99bf358c2e0718822ce47ca8c74107e66cb0e4b2b3f4d58d82ca63', ',', '2-0 6-0 6-6 4-1 0-0 5-2 6-4 3-1 2-1 1-0 4-2 1-1 4-0 6-5 5-4 5-0 2-2 6-1 4-4 4-3 6-2 3-2 3-3 5-3 3-0 5-1 6-3 5-5', '4-0 5-2', '[]', 1),
	(2, 1, '16c6e9c92d99bf358c2e0718822ce47ca8c74107e66cb0e4b2b3f4d58d82ca63', ',', '2-0 6-0 6-6 4-1 0-0 5-2 6-4 3-1 2-1 1-0 4-2 1-1 4-0 6-5 5-4 5-0 2-2 6-1 4-4 4-3 6-2 3-2 3-3 5-3 3-0 5-1 6-3 5-5', '4-0 5-2', '[]', 2),
	(3, 1, '86d2c96e760e819b85c924c3597164c4a6058a00581a22b22de50472433d2e44', 'ab,ab', '6-6 2-2 5-3 5-2 6-1 3-2 5-5 4-0 6-2 4-4 3-0 1-0 6-3 6-0 0-0 5-0 2-1 1-1 3-3 6-4 4-1 3-1 4-3 5-4 4-2 5-1 2-0 6-5', '2-2 3-3', '[]', 3),
	(4, 1, 'dcbed407e3e6b605b99e8306dda748a61e029a8a3f415b024a146cf0d98a98e1', 'ab,ab', '5-4 4-2 3-3 0-0 2-1 5-0 4-1 3-0 6-0 6-2 1-1 3-1 4-3 6-3 4-0 6-6 5-5 5-3 2-0 6-5 5-2 1-0 4-4 6-1 2-2 3-2 6-4 5-1', '4-1 4-2', '[]', 4),
	(5, 1, 'fdc8c0388fe881c3a0661970ef3f6df0148ded7e8a34888d396cab3b80d27f58', 'ab,ab', '2-2 2-0 2-1 4-1 3-3 6-6 1-0 4-2 6-0 5-2 6-2 6-5 5-4 4-0 6-4 6-3 3-1 6-1 1-1 0-0 3-0 5-3 4-4 5-5 4-3 3-2 5-1 5-0', '4-0 6-4', '[]', 5),
	(6, 1, '75598005bac48a6a9e826bd6f0a890ea47ca738eb48c14ec53676da43f9e9919', 'ab,ab,ab,ab', '3-3 6-2 6-0 2-1 3-0 1-0 4-0 1-1 5-0 5-2 4-4 2-2 6-1 3-1 6-4 4-1 5-1 5-5 6-3 6-6 4-2 2-0 4-3 3-2 6-5 0-0 5-3 5-4', '5-3 2-2 6-6 6-1', '[]', 6),
	(7, 1, 'f6822b55d46d44e5a833b3b84e0f27f9f7a910b6b6683480fc91baefae179bf7', 'ab,ab', '5-3 4-4 6-1 3-0 5-4 6-5 6-6 5-0 3-2 4-3 0-0 1-0 6-4 4-1 5-2 2-1 3-3 4-0 1-1 2-2 4-2 6-3 2-0 5-1 3-1 5-5 6-0 6-2', '5-0 6-6', '[]', 7),
	(8, 1, '19dac896481471da57afd608bc27f07ae334243ecc2165be58af22ccbd6c7f67', 'ab,ab', '6-6 4-0 4-4 4-3 6-0 5-5 2-2 6-3 6-5 5-3 5-0 1-0 6-4 1-1 4-2 3-2 3-1 0-0 5-4 5-2 4-1 2-1 3-0 2-0 3-3 6-1 6-2 5-1', '4-2 2-2', '[]', 8),
	(9, 1, '757b106aafa12caa98364a2cd1d3fb5d4f137e8cd7b9fae1a77afab3d84b9dc6', 'ab,ab', '6-5 5-1 6-1 1-1 5-0 4-0 4-4 5-5 3-2 5-4 0-0 3-0 4-1 6-3 2-1 3-3 5-2 2-2 6-4 3-1 4-3 2-0 6-2 1-0 6-0 4-2 6-6 5-3', '3-0 1-0', '[]', 9),
	(10, 1, '6b1aabac50b0fbbc8f89ec5f79bd221616ca5f700608eca9153d28821562a11b', 'ab,ab', '3-3 6-2 5-2 5-1 6-4 4-3 0-0 6-3 1-0 2-1 5-4 1-1 4-4 5-5 4-1 6-5 2-2 5-0 3-0 3-1 5-3 6-1 4-0 6-6 4-2 3-2 2-0 6-0', '6-0 4-2', '[]', 10),
	(11, 1, 'fb5f69fb4d3226033d0141c5318113336b5e248acec88aeb64f33bdcf8e85f8c', 'ab,ab', '5-2 4-0 4-2 3-3 0-0 3-1 6-5 6-4 5-3 4-3 5-5 2-0 2-1 5-4 6-6 6-0 6-3 5-1 6-2 2-2 4-4 5-0 3-0 1-1 4-1 1-0 3-2 6-1', '6-6 5-0', '[]', 11),
	(12, 1, '07e56f3ba35a8a67298a868322f9045811e7d4f31834f3d84e5cea93fa2c705a', 'ab,ab', '3-3 5-3 6-5 6-4 6-3 2-2 5-1 5-0 5-2 1-0 0-0 1-1 6-2 3-2 5-5 4-3 6-0 6-6 5-4 4-0 3-0 4-1 2-0 6-1 4-2 4-4 2-1 3-1', '5-4 6-2', '[]', 12),
	(13, 1, '2ba8897561b4e5e8eb7fef44424dc2a8687c498ccbcee39b859205f57ff8b9ba', 'ab,ab', '5-2 6-5 3-3 2-2 6-1 6-2 1-0 5-4 4-4 4-3 6-3 4-2 3-2 4-0 5-5 6-6 0-0 5-1 5-3 5-0 2-1 3-1 6-4 1-1 6-0 3-0 4-1 2-0', '4-0 2-0', '[]', 13),
	(14, 1, '08ad2833f442e6f0535c3581dd95d469490d247cffcd37d04396565bafb9176a', 'ab,ab', '5-4 5-5 1-1 3-1 6-2 4-2 4-4 2-1 6-1 3-0 3-2 6-4 2-2 3-3 6-3 2-0 4-1 5-0 5-2 6-0 6-6 4-0 6-5 5-3 1-0 4-3 5-1 0-0', '4-2 6-1', '[]', 14),
	(15, 1, '08909858a8db670002bfd989be9e448a29019d9f436b54c94eafc99c9a6cc554', 'ab,ab', '4-4 3-1 2-0 3-3 5-5 5-3 4-0 6-1 0-0 4-3 6-0 6-3 1-1 3-2 6-6 3-0 5-4 6-4 1-0 5-2 5-0 6-2 4-1 2-1 6-5 5-1 4-2 2-2', '6-6 5-5', '[]', 15),
	(16, 1, 'c31b4975041c9099425e29070444f8cd2c65c73a1faea7a29bb75d2dd15cfe8c', 'ab,ab', '6-4 4-0 2-1 5-1 3-3 5-5 2-2 6-3 5-2 3-1 5-0 5-3 2-0 1-0 4-4 6-2 6-0 0-0 1-1 4-1 3-2 4-3 6-1 4-2 3-0 5-4 6-6 6-5', '4-4 5-0', '[]', 16),
	(17, 1, '88c2cb119a55df2aeb37dd28efd75541c4660287327fb3f3128c0b2b0aa41aa8', 'ab,ab', '5-5 3-2 5-4 6-5 4-0 2-1 2-0 5-3 1-1 6-0 6-1 1-0 4-3 2-2 3-0 4-1 5-1 5-2 6-3 3-1 0-0 5-0 3-3 4-2 4-4 6-6 6-2 6-4', '5-1 0-0', '[]', 17),
	(18, 1, '7db8dd45639ef0a5fec12ab6efe0634b7a536774a444dfb323b56e525e351a7f', 'ab,ab', '5-1 5-5 5-0 0-0 1-0 2-2 6-6 6-1 5-3 3-0 4-0 6-3 4-2 4-3 5-2 6-0 3-1 4-4 3-2 6-4 1-1 3-3 4-1 2-1 5-4 2-0 6-2 6-5', '3-0 5-3', '[]', 18),
	(19, 1, 'a7fc8635b82b2ff716ca0b9b48fa806ee48229d1a5debdf9e8555405951cb239', 'ab,ab', '5-5 0-0 3-3 3-1 5-2 4-0 4-3 6-0 5-0 4-1 5-3 3-0 6-4 5-4 1-1 1-0 6-5 3-2 6-1 4-4 6-2 5-1 2-0 4-2 6-3 2-2 2-1 6-6', '3-1 3-0', '[]', 19),
	(20, 1, 'deed9cad43eb396dcd99718b97000ed59b397938f11b1bfaef8fc0f940437aa1', 'ab,ab', '4-0 6-3 2-2 3-1 5-3 4-3 2-1 5-1 5-4 5-2 1-0 5-0 1-1 6-6 3-3 3-2 0-0 6-5 6-1 6-4 6-2 4-1 5-5 6-0 4-4 3-0 4-2 2-0', '2-1 5-0', '[]', 20),
	(21, 1, '576ac6ac0ca46a9343acaacd542a3d52f737eaa88ecc85a1cdf4216d898a0c0f', 'ab,ab', '6-3 6-0 6-1 3-1 6-4 3-3 1-1 6-5 4-4 5-2 4-3 0-0 5-5 2-2 4-0 5-1 5-0 2-1 6-6 2-0 3-0 5-3 4-2 6-2 5-4 3-2 4-1 1-0', '0-0 6-2', '[]', 21),
	(22, 1, '00281b12b099c7dbb9f9911394fd734f0e11cceafe3475f0c0d9414ce96f6cbe', 'ab,ab', '0-0 5-1 4-1 2-2 4-3 6-2 6-1 5-3 6-3 6-5 1-0 5-0 3-1 5-5 5-4 2-0 1-1 5-2 4-0 3-3 4-4 6-6 4-2 6-4 6-0 2-1 3-0 3-2', '6-0 4-3', '[]', 22),
	(23, 1, 'd86dfa75468be82bcc1df2d355e626de66e0b0de685549f92636afc74fdc3ab4', 'ab,ab', '4-2 1-1 4-1 6-3 5-0 3-0 3-1 3-2 5-4 6-6 2-2 6-0 1-0 6-4 4-3 5-2 4-0 5-1 4-4 3-3 6-5 0-0 6-2 5-3 5-5 2-1 6-1 2-0', '1-1 4-2', '[]', 23),
	(24, 1, 'af7d7a9fc88c45820e949409d090c2603de74d337476d058efb9591978cdac34', 'ab,ab', '6-1 6-0 1-0 2-0 3-1 3-2 6-4 4-0 2-2 5-3 6-5 5-2 4-4 2-1 0-0 1-1 6-3 6-6 3-3 4-3 5-4 5-1 6-2 5-0 5-5 4-1 4-2 3-0', '3-2 5-2', '[]', 24),
	(25, 1, 'a571b49c509622df86c0fe66b55051e681aa0648e4bda104bce02e28451a6b33', 'ab,ab', '4-3 1-0 2-2 5-4 6-5 6-4 6-0 5-3 1-1 5-5 5-2 4-1 2-0 5-1 3-0 6-6 6-3 0-0 4-0 4-2 6-1 3-2 6-2 4-4 5-0 3-3 2-1 3-1', '6-1 2-2', '[]', 25),
	(26, 1, '6d40318c9d8a06582a0b19ea5785e4e1390873d6f673e6af8adac988b71b087c', ',', '5-1 6-3 6-6 5-2 2-1 5-3 1-0 6-0 6-4 4-2 1-1 4-4 2-2 3-3 6-1 5-4 3-0 4-0 4-1 5-0 6-5 2-0 5-5 4-3 0-0 3-1 3-2 6-2', '3-3 5-0', '[]', 27),
	(27, 1, '6d40318c9d8a06582a0b19ea5785e4e1390873d6f673e6af8adac988b71b087c', ',', '5-1 6-3 6-6 5-2 2-1 5-3 1-0 6-0 6-4 4-2 1-1 4-4 2-2 3-3 6-1 5-4 3-0 4-0 4-1 5-0 6-5 2-0 5-5 4-3 0-0 3-1 3-2 6-2', '3-3 5-0', '[]', 28),
	(28, 1, 'c67298c47e444afc064253884965113c22feb8103516b8b935af570a9d9aad15', 'ab,ab', '3-3 3-2 0-0 4-2 4-3 1-0 3-0 4-1 3-1 6-6 6-4 2-2 2-1 5-5 5-4 6-2 4-4 5-0 6-5 1-1 4-0 6-0 2-0 6-3 5-3 5-2 6-1 5-1', '5-2 1-1', '[]', 30),
	(29, 1, '4de88181807054d700c45a416c533c5e39fabe56eeee1c578865291dd8158d4a', 'ab,ab,ab', '6-2 3-3 6-1 4-0 2-2 5-5 5-4 6-0 3-2 4-4 4-1 5-2 4-2 6-3 2-0 0-0 5-3 6-5 2-1 6-4 6-6 5-0 1-0 3-1 4-3 3-0 5-1 1-1', '5-1 6-4 4-2', '[]', 31),
	(30, 1, 'be4f2fc52fc4b11aa9181b5248ef040a06de1668cbcdbc12dfc456618f35bddd', 'ab,ab', '3-1 1-0 2-1 6-6 6-2 1-1 5-5 6-4 4-1 6-1 4-4 0-0 2-0 5-0 4-2 5-3 5-2 4-3 5-1 2-2 3-0 6-0 3-3 6-3 3-2 6-5 4-0 5-4', '4-3 5-1', '[]', 32),
	(31, 1, '955d609689d52ac8a32d19ed9434c76010719f13e6bc1e9275cede8c53534539', 'ab,ab', '3-2 1-0 4-4 4-2 5-0 3-1 4-0 1-1 6-2 3-3 2-0 6-5 6-4 4-3 5-3 6-1 6-3 5-2 4-1 5-1 5-4 6-0 3-0 6-6 5-5 2-1 2-2 0-0', '6-2 5-0', '[]', 33);
INSERT INTO public.games_roundscore VALUES
	(1, 1, 0, 25, 0, 1),
	(2, 1, 1, 5, 4, 1),
	(3, 1, 0, 0, 53, 3),
	(4, 1, 1, 0, 39, 3),
	(5, 1, 0, 0, 34, 4),
	(6, 1, 1, 0, 39, 4),
	(7, 1, 0, 0, 33, 5),
	(8, 1, 1, 0, 51, 5),
	(9, 1, 0, 14, 6, 6),
	(10, 1, 1, 0, 3, 6),
	(11, 1, 2, 14, 0, 6),
	(12, 1, 3, 0, 11, 6),
	(13, 1, 0, 0, 58, 7),
	(14, 1, 1, 0, 33, 7),
	(15, 1, 0, 10, 8, 8),
	(16, 1, 1, 0, 10, 8),
	(17, 1, 0, 0, 11, 9),
	(18, 1, 1, 11, 0, 9),
	(19, 1, 0, 6, 0, 10),
	(20, 1, 1, 0, 6, 10),
	(21, 1, 0, 0, 17, 11),
	(22, 1, 1, 17, 0, 11),
	(23, 1, 0, 4, 0, 12),
	(24, 1, 1, 0, 4, 12),
	(25, 1, 0, 19, 18, 13),
	(26, 1, 1, 0, 19, 13),
	(27, 1, 0, 4, 2, 14),
	(28, 1, 1, 0, 4, 14),
	(29, 1, 0, 0, 10, 15),
	(30, 1, 1, 10, 6, 15),
	(31, 1, 0, 0, 14, 16),
	(32, 1, 1, 14, 6, 16),
	(33, 1, 0, 0, 5, 17),
	(34, 1, 1, 5, 3, 17),
	(35, 1, 0, 4, 0, 18),
	(36, 1, 1, 0, 4, 18),
	(37, 1, 0, 8, 6, 19),
	(38, 1, 1, 0, 8, 19),
	(39, 1, 0, 20, 0, 20),
	(40, 1, 1, 15, 11, 20),
	(41, 1, 0, 0, 48, 21),
	(42, 1, 1, 0, 26, 21),
	(43, 1, 0, 17, 0, 23),
	(44, 1, 1, 0, 17, 23),
	(45, 1, 0, 2, 0, 24),
	(46, 1, 1, 0, 2, 24),
	(47, 1, 0, 30, 8, 25),
	(48, 1, 1, 0, 30, 25),
	(49, 1, 0, 25, 0, 27),
	(50, 1, 1, 0, 10, 27),
	(51, 1, 0, 15, 0, 28),
	(52, 1, 1, 20, 6, 28);
INSERT INTO public.games_seat VALUES
	(1, 0, '', 'ab', 0, false, '', 0, false, NULL, 2, 1, NULL),
	(2, 1, 'expert', NULL, 0, false, '', 0, false, NULL, NULL, 1, NULL),
	(3, 0, '', 'ab', 0, false, '', 0, true, NULL, 5, 2, NULL),
	(4, 1, 'expert', NULL, 0, false, '', 0, true, NULL, NULL, 2, NULL),
	(7, 0, '', 'ab', 0, false, '', 0, false, NULL, 6, 3, NULL),
	(8, 1, '', 'ab', 0, false, '', 0, false, NULL, 1, 3, NULL),
	(11, 0, '', 'ab', 0, false, '', 0, false, NULL, 1, 4, NULL),
	(12, 1, '', 'ab', 0, false, '', 0, false, NULL, 2, 4, NULL),
	(15, 0, '', 'ab', 0, false, '', 0, false, NULL, 6, 5, NULL),
	(16, 1, '', 'ab', 0, false, '', 0, false, NULL, 4, 5, NULL),
	(29, 0, '', 'ab', 0, false, '', 0, false, NULL, 1, 6, NULL),
	(30, 1, '', 'ab', 0, false, '', 0, false, NULL, 2, 6, NULL),
	(31, 2, '', 'ab', 0, false, '', 0, false, NULL, 3, 6, NULL),
	(32, 3, '', 'ab', 0, false, '', 0, false, NULL, 4, 6, NULL),
	(35, 0, '', 'ab', 0, false, '', 0, false, NULL, 3, 7, NULL),
	(36, 1, '', 'ab', 0, false, '', 0, false, NULL, 5, 7, NULL),
	(37, 0, '', 'ab', 0, false, '', 0, false, NULL, 4, 8, NULL),
	(38, 1, '', 'ab', 0, false, '', 0, false, NULL, 5, 8, NULL),
	(39, 0, '', 'ab', 0, false, '', 0, false, NULL, 1, 9, NULL),
	(40, 1, '', 'ab', 0, false, '', 0, false, NULL, 3, 9, NULL),
	(41, 0, '', 'ab', 0, false, '', 0, false, NULL, 2, 10, NULL),
	(42, 1, '', 'ab', 0, false, '', 0, false, NULL, 6, 10, NULL),
	(43, 0, '', 'ab', 0, false, '', 0, false, NULL, 4, 11, NULL),
	(44, 1, '', 'ab', 0, false, '', 0, false, NULL, 3, 11, NULL),
	(45, 0, '', 'ab', 0, false, '', 0, false, NULL, 2, 12, NULL),
	(46, 1, '', 'ab', 0, false, '', 0, false, NULL, 5, 12, NULL),
	(47, 0, '', 'ab', 0, false, '', 0, false, NULL, 1, 13, NULL),
	(48, 1, '', 'ab', 0, false, '', 0, false, NULL, 6, 13, NULL),
	(49, 0, '', 'ab', 0, false, '', 0, false, NULL, 3, 14, NULL),
	(50, 1, '', 'ab', 0, false, '', 0, false, NULL, 2, 14, NULL),
	(51, 0, '', 'ab', 0, false, '', 0, false, NULL, 4, 15, NULL),
	(52, 1, '', 'ab', 0, false, '', 0, false, NULL, 1, 15, NULL),
	(53, 0, '', 'ab', 0, false, '', 0, false, NULL, 5, 16, NULL),
	(54, 1, '', 'ab', 0, false, '', 0, false, NULL, 6, 16, NULL),
	(55, 0, '', 'ab', 0, false, '', 0, false, NULL, 1, 17, NULL),
	(56, 1, '', 'ab', 0, false, '', 0, false, NULL, 4, 17, NULL),
	(57, 0, '', 'ab', 0, false, '', 0, false, NULL, 2, 18, NULL),
	(58, 1, '', 'ab', 0, false, '', 0, false, NULL, 5, 18, NULL),
	(59, 0, '', 'ab', 0, false, '', 0, false, NULL, 4, 19, NULL),
	(60, 1, '', 'ab', 0, false, '', 0, false, NULL, 2, 19, NULL),
	(65, 0, '', 'ab', 0, false, '', 0, false, NULL, 2, 20, NULL),
	(66, 1, '', 'ab', 0, false, '', 0, false, NULL, 5, 20, NULL),
	(69, 0, '', 'ab', 0, false, '', 0, false, NULL, 2, 21, NULL),
	(70, 1, '', 'ab', 0, false, '', 0, false, NULL, 3, 21, NULL),
	(73, 0, '', 'ab', 0, false, '', 0, true, NULL, 3, 22, NULL),
	(74, 1, '', 'ab', 0, false, '', 0, true, NULL, 2, 22, NULL),
	(75, 0, '', 'ab', 0, false, '', 0, false, NULL, 7, 23, NULL),
	(76, 1, '', 'ab', 0, false, '', 0, false, NULL, 2, 23, NULL),
	(77, 0, '', 'ab', 0, false, '', 0, false, NULL, 4, 24, NULL),
	(78, 1, '', 'ab', 0, false, '', 0, false, NULL, 6, 24, NULL),
	(79, 0, '', 'ab', 0, false, '', 0, false, NULL, 7, 25, NULL),
	(80, 1, '', 'ab', 0, false, '', 0, false, NULL, 4, 25, NULL),
	(81, 0, '', NULL, 0, false, '', 0, true, NULL, 6, 26, NULL),
	(82, 1, '', NULL, 0, false, '', 0, true, NULL, 2, 26, NULL),
	(83, 0, '', 'ab', 0, false, '', 0, false, NULL, 1, 27, NULL),
	(84, 1, 'expert', NULL, 0, false, '', 0, false, NULL, NULL, 27, NULL),
	(85, 0, '', 'ab', 0, false, '', 0, false, NULL, 4, 28, NULL),
	(86, 1, 'expert', NULL, 0, false, '', 0, false, NULL, NULL, 28, NULL),
	(87, 0, '', NULL, 0, false, '', 0, true, NULL, 2, 29, NULL),
	(88, 1, 'expert', NULL, 0, false, '', 0, true, NULL, NULL, 29, NULL),
	(93, 0, '', 'ab', 0, false, '', 0, true, NULL, 1, 30, NULL),
	(94, 1, '', 'ab', 0, false, '', 0, true, NULL, 9, 30, NULL),
	(101, 0, '', 'ab', 0, false, '', 0, true, NULL, 1, 31, NULL),
	(102, 1, '', 'ab', 0, false, '', 0, true, NULL, 2, 31, NULL),
	(103, 2, '', 'ab', 0, false, '', 0, true, NULL, 4, 31, NULL),
	(106, 0, '', 'ab', 0, false, '', 0, true, NULL, 1, 32, NULL),
	(107, 1, '', 'ab', 0, false, '', 0, true, NULL, 6, 32, NULL),
	(110, 0, '', 'ab', 0, false, '', 0, true, NULL, 6, 33, NULL),
	(111, 1, '', 'ab', 0, false, '', 0, true, NULL, 2, 33, NULL),
	(112, 0, '', NULL, 0, false, '', 0, true, NULL, 2, 34, NULL),
	(113, 1, '', NULL, 0, false, '', 0, true, 5, NULL, 34, NULL),
	(114, 0, '', NULL, 0, false, '', 0, true, NULL, 1, 35, NULL),
	(115, 1, '', NULL, 0, false, '', 0, true, NULL, NULL, 35, NULL),
	(118, 0, '', NULL, 0, false, '', 0, true, NULL, 4, 36, NULL),
	(119, 1, '', NULL, 0, false, '', 0, true, NULL, 6, 36, NULL),
	(122, 0, '', NULL, 0, false, '', 1, true, NULL, 2, 37, NULL),
	(123, 1, '', NULL, 0, false, '', 0, true, NULL, 5, 37, NULL);
INSERT INTO public.games_standing VALUES
	(1, 'fives', '2026-W50', 2, 2, 6),
	(2, 'fives', '2026-12', 2, 2, 6),
	(3, 'fives', 'ever', 2, 2, 6),
	(4, 'fives', '2026-W50', 1, 2, 1),
	(5, 'fives', '2026-12', 1, 2, 1),
	(6, 'fives', 'ever', 1, 2, 1),
	(10, 'fives', '2026-W50', 0, 1, 2),
	(11, 'fives', '2026-12', 1, 2, 2),
	(12, 'fives', 'ever', 1, 2, 2),
	(16, 'fives', '2026-W50', 0, 1, 4),
	(17, 'fives', '2026-12', 0, 1, 4),
	(18, 'fives', 'ever', 0, 1, 4),
	(19, 'partners', '2026-W50', 1, 1, 1),
	(20, 'partners', '2026-12', 1, 1, 1),
	(21, 'partners', 'ever', 1, 1, 1),
	(22, 'partners', '2026-W50', 0, 1, 2),
	(23, 'partners', '2026-12', 0, 1, 2),
	(24, 'partners', 'ever', 0, 1, 2),
	(25, 'partners', '2026-W50', 1, 1, 3),
	(26, 'partners', '2026-12', 1, 1, 3),
	(27, 'partners', 'ever', 1, 1, 3),
	(28, 'partners', '2026-W50', 0, 1, 4),
	(29, 'partners', '2026-12', 0, 1, 4),
	(30, 'partners', 'ever', 0, 1, 4),
	(31, 'draw', '2026-W50', 1, 1, 3),
	(32, 'draw', '2026-12', 1, 2, 3),
	(33, 'draw', 'ever', 1, 2, 3),
	(34, 'draw', '2026-W50', 0, 1, 5),
	(35, 'draw', '2026-12', 0, 1, 5),
	(36, 'draw', 'ever', 0, 1, 5),
	(37, 'block', '2026-W51', 4, 7, 4),
	(38, 'block', '2026-12', 4, 7, 4),
	(39, 'block', 'ever', 4, 7, 4),
	(40, 'block', '2026-W51', 0, 4, 5),
	(41, 'block', '2026-12', 0, 4, 5),
	(42, 'block', 'ever', 0, 4, 5),
	(43, 'block', '2026-W51', 2, 4, 1),
	(44, 'block', '2026-12', 2, 4, 1),
	(45, 'block', 'ever', 2, 4, 1),
	(46, 'block', '2026-W51', 3, 3, 3),
	(47, 'block', '2026-12', 3, 3, 3),
	(48, 'block', 'ever', 3, 3, 3),
	(49, 'block', '2026-W51', 3, 6, 2),
	(50, 'block', '2026-12', 3, 6, 2),
	(51, 'block', 'ever', 3, 6, 2),
	(52, 'block', '2026-W51', 1, 4, 6),
	(53, 'block', '2026-12', 1, 4, 6),
	(54, 'block', 'ever', 1, 4, 6),
	(112, 'fives', '2026-W51', 0, 1, 5),
	(113, 'fives', '2026-12', 0, 1, 5),
	(114, 'fives', 'ever', 0, 1, 5),
	(115, 'fives', '2026-W51', 1, 1, 2),
	(118, 'draw', '2026-W51', 1, 1, 2),
	(119, 'draw', '2026-12', 1, 1, 2),
	(120, 'draw', 'ever', 1, 1, 2),
	(121, 'draw', '2026-W51', 0, 1, 3),
	(124, 'block', '2026-W51', 2, 2, 7),
	(125, 'block', '2026-12', 2, 2, 7),
	(126, 'block', 'ever', 2, 2, 7);
INSERT INTO public.lobby_savedrules VALUES
	(1, 'From the train', '{"ends": "target", "clock": "none", "seats": "2", "length": "100", "preset": "fives"}', 2),
	(2, 'Abuela & co', '{"ends": "target", "clock": "none", "seats": "4", "length": "150", "preset": "dominican", "capicua": "30"}', 1),
	(3, 'Six toes', '{"toes": "6", "clock": "none", "seats": "2", "preset": "chicken_foot"}', 4);
INSERT INTO public.puzzles_attempt VALUES
	(1, '0144d7ef', true, 1797249600000, 2),
	(2, '0144d7ef', true, 1797249600000, 1),
	(3, '0103ac35', true, 1797249600000, 1),
	(4, '0f584b47', true, 1797249600000, 1),
	(5, '0083f90b', true, 1797249600000, 1),
	(6, '05196ffa', true, 1797249600000, 4),
	(7, '0103ac35', false, 1797249600000, 4);
INSERT INTO public.tournaments_entrant VALUES
	(1, 1, 'in', false, 1, 1),
	(2, 2, 'in', false, 2, 1),
	(3, 3, 'in', false, 3, 1),
	(4, 4, 'in', false, 4, 1),
	(5, 5, 'in', false, 5, 1),
	(6, 6, 'in', false, 6, 1),
	(7, 1, 'in', false, 1, 2),
	(8, 2, 'in', false, 2, 2),
	(9, 3, 'in', false, 4, 2),
	(10, 4, 'in', false, 5, 2),
	(11, 1, 'in', true, 2, 3),
	(12, 2, 'in', true, 4, 3),
	(13, 3, 'in', true, 6, 3),
	(14, 4, 'in', true, 7, 3),
	(15, 1, 'in', true, 6, 4),
	(16, 2, 'in', true, 7, 4);
INSERT INTO public.tournaments_table VALUES
	(1, 1, 1, 1, '[4, 5]', false, '[1, 2]', '[10, 0]', true, '[]', '', 8, 1),
	(2, 1, 2, 1, '[1, 3]', false, '[2, 1]', '[0, 11]', true, '[]', '', 9, 1),
	(3, 1, 3, 1, '[2, 6]', false, '[1, 2]', '[6, 0]', true, '[]', '', 10, 1),
	(4, 2, 1, 1, '[4, 3]', false, '[2, 1]', '[0, 17]', true, '[]', '', 11, 1),
	(5, 2, 2, 1, '[2, 5]', false, '[1, 2]', '[4, 0]', true, '[]', '', 12, 1),
	(6, 2, 3, 1, '[1, 6]', false, '[1, 2]', '[19, 0]', true, '[]', '', 13, 1),
	(7, 3, 1, 1, '[3, 2]', false, '[1, 2]', '[4, 0]', true, '[]', '', 14, 1),
	(8, 3, 2, 1, '[4, 1]', false, '[2, 1]', '[0, 10]', true, '[]', '', 15, 1),
	(9, 3, 3, 1, '[5, 6]', false, '[2, 1]', '[0, 14]', true, '[]', '', 16, 1),
	(10, 1, 1, 1, '[1, 3]', false, '[2, 1]', '[0, 5]', true, '[]', '', 17, 2),
	(11, 1, 2, 1, '[2, 4]', false, '[1, 2]', '[4, 0]', true, '[]', '', 18, 2),
	(12, 2, 1, 1, '[3, 2]', false, '[1, 2]', '[8, 0]', true, '[]', '', 19, 2),
	(13, 1, 1, 1, '[4, 1]', false, '[1, 2]', '[17, 0]', true, '[]', '', 23, 3),
	(14, 1, 2, 1, '[2, 3]', false, '[1, 2]', '[2, 0]', true, '[]', '', 24, 3),
	(15, 2, 1, 1, '[4, 2]', false, '[1, 2]', '[30, 0]', true, '[]', '', 25, 3),
	(16, 2, 2, 1, '[3, 1]', true, '[]', '[]', false, '[]', '', 26, 3);
INSERT INTO public.tournaments_tournament VALUES
	(1, 'TK9G44TJH3', 'Autumn Swiss', 'swiss', 'block', '{"hand": 3, "rounds": 1}', '', 2, NULL, 3, 86400, 0, false, NULL, 'finished', NULL, false, false, 3, 3, '[4, 5, 1, 3, 2, 6]', 6, 0, 16, 1797249600000, NULL, 1),
	(2, 'NV8446THZ5', 'Club cup', 'knockout', 'block', '{"hand": 3, "rounds": 1}', '', 2, NULL, 0, 86400, 0, false, NULL, 'finished', NULL, false, false, 2, 2, '[1, 2, 4, 3]', 4, 0, 11, 1797249600000, 1, 1),
	(3, '3748WJ3834', 'Night league', 'round_robin', 'block', '{"hand": 3, "rounds": 1}', '', 2, NULL, 0, 86400, 0, false, NULL, 'playing', NULL, false, false, 2, 2, '[4, 1, 2, 3]', 4, 0, 10, 1797418740000, NULL, 1),
	(4, '53GKQJZTHP', 'Noon knockout', 'knockout', 'block', '{"hand": 3, "rounds": 1}', '', 2, NULL, 0, 86400, 0, false, NULL, 'waiting', 1797422460000, false, false, 0, 0, '[]', 2, 0, 2, 1797422400000, NULL, 1);
SELECT pg_catalog.setval('public.accounts_seatlink_id_seq', 1, true);
SELECT pg_catalog.setval('public.accounts_token_id_seq', 11, true);
SELECT pg_catalog.setval('public.auth_group_id_seq', 1, false);
SELECT pg_catalog.setval('public.auth_group_permissions_id_seq', 1, false);
SELECT pg_catalog.setval('public.auth_permission_id_seq', 212, true);
SELECT pg_catalog.setval('public.clubs_club_id_seq', 2, true);
SELECT pg_catalog.setval('public.clubs_formercode_id_seq', 1, true);
SELECT pg_catalog.setval('public.clubs_membership_id_seq', 9, true);
SELECT pg_catalog.setval('public.clubs_pairtally_id_seq', 156, true);
SELECT pg_catalog.setval('public.clubs_playertally_id_seq', 96, true);
SELECT pg_catalog.setval('public.clubs_result_id_seq', 18, true);
SELECT pg_catalog.setval('public.clubs_season_id_seq', 3, true);
SELECT pg_catalog.setval('public.daily_dailydeal_id_seq', 3, true);
SELECT pg_catalog.setval('public.daily_entry_id_seq', 5, true);
SELECT pg_catalog.setval('public.daily_levelmargin_id_seq', 1, true);
SELECT pg_catalog.setval('public.daily_margincount_id_seq', 3, true);
SELECT pg_catalog.setval('public.django_admin_log_id_seq', 1, false);
SELECT pg_catalog.setval('public.django_content_type_id_seq', 53, true);
SELECT pg_catalog.setval('public.django_migrations_id_seq', 48, true);
SELECT pg_catalog.setval('public.games_block_id_seq', 1, false);
SELECT pg_catalog.setval('public.games_careertally_id_seq', 84, true);
SELECT pg_catalog.setval('public.games_chatline_id_seq', 1, true);
SELECT pg_catalog.setval('public.games_lineuptally_id_seq', 48, true);
SELECT pg_catalog.setval('public.games_matchscore_id_seq', 46, true);
SELECT pg_catalog.setval('public.games_move_id_seq', 146, true);
SELECT pg_catalog.setval('public.games_outboxentry_id_seq', 78, true);
SELECT pg_catalog.setval('public.games_placecount_id_seq', 814, true);
SELECT pg_catalog.setval('public.games_player_groups_id_seq', 1, false);
SELECT pg_catalog.setval('public.games_player_id_seq', 11, true);
SELECT pg_catalog.setval('public.games_player_user_permissions_id_seq', 1, false);
SELECT pg_catalog.setval('public.games_pulse_id_seq', 1, true);
SELECT pg_catalog.setval('public.games_pushsubscription_id_seq', 2, true);
SELECT pg_catalog.setval('public.games_ratedmeeting_id_seq', 1, true);
SELECT pg_catalog.setval('public.games_rating_id_seq', 2, true);
SELECT pg_catalog.setval('public.games_report_id_seq', 1, false);
SELECT pg_catalog.setval('public.games_revocation_id_seq', 2, true);
SELECT pg_catalog.setval('public.games_rivalry_id_seq', 26, true);
SELECT pg_catalog.setval('public.games_room_id_seq', 37, true);
SELECT pg_catalog.setval('public.games_round_id_seq', 31, true);
SELECT pg_catalog.setval('public.games_roundscore_id_seq', 52, true);
SELECT pg_catalog.setval('public.games_seat_id_seq', 123, true);
SELECT pg_catalog.setval('public.games_solostanding_id_seq', 1, false);
SELECT pg_catalog.setval('public.games_solotally_id_seq', 1, false);
SELECT pg_catalog.setval('public.games_standing_id_seq', 126, true);
SELECT pg_catalog.setval('public.lobby_pair_id_seq', 1, false);
SELECT pg_catalog.setval('public.lobby_savedrules_id_seq', 3, true);
SELECT pg_catalog.setval('public.lobby_seek_id_seq', 1, false);
SELECT pg_catalog.setval('public.puzzles_attempt_id_seq', 7, true);
SELECT pg_catalog.setval('public.server_keptkey_id_seq', 1, false);
SELECT pg_catalog.setval('public.tournaments_entrant_id_seq', 16, true);
SELECT pg_catalog.setval('public.tournaments_table_id_seq', 16, true);
SELECT pg_catalog.setval('public.tournaments_tournament_id_seq', 4, true);
ALTER TABLE ONLY public.accounts_seatlink
    ADD CONSTRAINT accounts_seatlink_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.accounts_seatlink
    ADD CONSTRAINT accounts_seatlink_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.accounts_token
    ADD CONSTRAINT accounts_token_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.accounts_token
    ADD CONSTRAINT accounts_token_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_name_key UNIQUE (name);
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_permission_id_0cd325b0_uniq UNIQUE (group_id, permission_id);
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_codename_01ab375a_uniq UNIQUE (content_type_id, codename);
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.clubs_club
    ADD CONSTRAINT clubs_club_code_key UNIQUE (code);
ALTER TABLE ONLY public.clubs_club
    ADD CONSTRAINT clubs_club_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.clubs_clubroom
    ADD CONSTRAINT clubs_clubroom_pkey PRIMARY KEY (room_id);
ALTER TABLE ONLY public.clubs_formercode
    ADD CONSTRAINT clubs_formercode_code_key UNIQUE (code);
ALTER TABLE ONLY public.clubs_formercode
    ADD CONSTRAINT clubs_formercode_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.clubs_membership
    ADD CONSTRAINT clubs_membership_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.clubs_pairtally
    ADD CONSTRAINT clubs_pairtally_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.clubs_playertally
    ADD CONSTRAINT clubs_playertally_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.clubs_result
    ADD CONSTRAINT clubs_result_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.clubs_season
    ADD CONSTRAINT clubs_season_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.daily_dailydeal
    ADD CONSTRAINT daily_dailydeal_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.daily_entry
    ADD CONSTRAINT daily_entry_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.daily_entry
    ADD CONSTRAINT daily_entry_room_id_key UNIQUE (room_id);
ALTER TABLE ONLY public.daily_levelmargin
    ADD CONSTRAINT daily_levelmargin_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.daily_margincount
    ADD CONSTRAINT daily_margincount_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.daily_streak
    ADD CONSTRAINT daily_streak_pkey PRIMARY KEY (player_id);
ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_app_label_model_76bd3d3b_uniq UNIQUE (app_label, model);
ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_migrations
    ADD CONSTRAINT django_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_session
    ADD CONSTRAINT django_session_pkey PRIMARY KEY (session_key);
ALTER TABLE ONLY public.games_block
    ADD CONSTRAINT games_block_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_careertally
    ADD CONSTRAINT games_careertally_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_chatline
    ADD CONSTRAINT games_chatline_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_lineuptally
    ADD CONSTRAINT games_lineuptally_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_matchscore
    ADD CONSTRAINT games_matchscore_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_move
    ADD CONSTRAINT games_move_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_outboxentry
    ADD CONSTRAINT games_outboxentry_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_placecount
    ADD CONSTRAINT games_placecount_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_player_groups
    ADD CONSTRAINT games_player_groups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_player_groups
    ADD CONSTRAINT games_player_groups_player_id_group_id_32eb89be_uniq UNIQUE (player_id, group_id);
ALTER TABLE ONLY public.games_player
    ADD CONSTRAINT games_player_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_player
    ADD CONSTRAINT games_player_public_id_key UNIQUE (public_id);
ALTER TABLE ONLY public.games_player_user_permissions
    ADD CONSTRAINT games_player_user_permis_player_id_permission_id_0af365c2_uniq UNIQUE (player_id, permission_id);
ALTER TABLE ONLY public.games_player_user_permissions
    ADD CONSTRAINT games_player_user_permissions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_player
    ADD CONSTRAINT games_player_username_key UNIQUE (username);
ALTER TABLE ONLY public.games_pulse
    ADD CONSTRAINT games_pulse_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_pushsubscription
    ADD CONSTRAINT games_pushsubscription_endpoint_key UNIQUE (endpoint);
ALTER TABLE ONLY public.games_pushsubscription
    ADD CONSTRAINT games_pushsubscription_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_ratedmeeting
    ADD CONSTRAINT games_ratedmeeting_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_rating
    ADD CONSTRAINT games_rating_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_report
    ADD CONSTRAINT games_report_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_review
    ADD CONSTRAINT games_review_pkey PRIMARY KEY (room_id);
ALTER TABLE ONLY public.games_revocation
    ADD CONSTRAINT games_revocation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_rivalry
    ADD CONSTRAINT games_rivalry_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_room
    ADD CONSTRAINT games_room_code_key UNIQUE (code);
ALTER TABLE ONLY public.games_room
    ADD CONSTRAINT games_room_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_round
    ADD CONSTRAINT games_round_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_roundscore
    ADD CONSTRAINT games_roundscore_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_seat
    ADD CONSTRAINT games_seat_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_solostanding
    ADD CONSTRAINT games_solostanding_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_solotally
    ADD CONSTRAINT games_solotally_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_standing
    ADD CONSTRAINT games_standing_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_stuckroom
    ADD CONSTRAINT games_stuckroom_pkey PRIMARY KEY (room_id);
ALTER TABLE ONLY public.lobby_pair
    ADD CONSTRAINT lobby_pair_friend_id_key UNIQUE (friend_id);
ALTER TABLE ONLY public.lobby_pair
    ADD CONSTRAINT lobby_pair_host_id_key UNIQUE (host_id);
ALTER TABLE ONLY public.lobby_pair
    ADD CONSTRAINT lobby_pair_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.lobby_pair
    ADD CONSTRAINT lobby_pair_token_key UNIQUE (token);
ALTER TABLE ONLY public.lobby_savedrules
    ADD CONSTRAINT lobby_savedrules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.lobby_seek
    ADD CONSTRAINT lobby_seek_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.lobby_seek
    ADD CONSTRAINT lobby_seek_player_id_key UNIQUE (player_id);
ALTER TABLE ONLY public.puzzles_attempt
    ADD CONSTRAINT one_attempt_a_puzzle UNIQUE (player_id, puzzle);
ALTER TABLE ONLY public.games_solostanding
    ADD CONSTRAINT one_best_a_board UNIQUE (board, player_id);
ALTER TABLE ONLY public.games_block
    ADD CONSTRAINT one_block_a_pair UNIQUE (blocker_id, blocked_id);
ALTER TABLE ONLY public.games_careertally
    ADD CONSTRAINT one_career_a_board UNIQUE (player_id, board);
ALTER TABLE ONLY public.clubs_pairtally
    ADD CONSTRAINT one_club_pair_tally UNIQUE (club_id, period, board, are_partners, player_id, other_id);
ALTER TABLE ONLY public.clubs_result
    ADD CONSTRAINT one_club_result_a_match UNIQUE (table_id, player_id);
ALTER TABLE ONLY public.clubs_playertally
    ADD CONSTRAINT one_club_tally UNIQUE (club_id, period, board, player_id);
ALTER TABLE ONLY public.daily_margincount
    ADD CONSTRAINT one_count_a_margin UNIQUE (deal_id, margin);
ALTER TABLE ONLY public.games_placecount
    ADD CONSTRAINT one_count_a_stretch UNIQUE (board, period, depth, band, step, block);
ALTER TABLE ONLY public.daily_dailydeal
    ADD CONSTRAINT one_deal_a_day UNIQUE (variant, day);
ALTER TABLE ONLY public.tournaments_entrant
    ADD CONSTRAINT one_entry_a_tournament UNIQUE (tournament_id, player_id);
ALTER TABLE ONLY public.daily_levelmargin
    ADD CONSTRAINT one_margin_a_level UNIQUE (deal_id, level);
ALTER TABLE ONLY public.games_ratedmeeting
    ADD CONSTRAINT one_meeting_a_pair UNIQUE (player_id, rival_id);
ALTER TABLE ONLY public.clubs_membership
    ADD CONSTRAINT one_membership_a_club UNIQUE (club_id, player_id);
ALTER TABLE ONLY public.games_move
    ADD CONSTRAINT one_move_a_seq UNIQUE (room_id, seq);
ALTER TABLE ONLY public.games_rating
    ADD CONSTRAINT one_rating_a_game UNIQUE (board, player_id);
ALTER TABLE ONLY public.games_report
    ADD CONSTRAINT one_report_a_line UNIQUE (line_id, reporter_id);
ALTER TABLE ONLY public.games_rivalry
    ADD CONSTRAINT one_rivalry_a_pair UNIQUE (player_id, rival_id);
ALTER TABLE ONLY public.games_round
    ADD CONSTRAINT one_row_a_round UNIQUE (room_id, number);
ALTER TABLE ONLY public.games_seat
    ADD CONSTRAINT one_row_a_seat UNIQUE (room_id, number);
ALTER TABLE ONLY public.games_matchscore
    ADD CONSTRAINT one_score_a_match UNIQUE (room_id, seat);
ALTER TABLE ONLY public.games_roundscore
    ADD CONSTRAINT one_score_a_round UNIQUE (room_id, round_number, seat);
ALTER TABLE ONLY public.clubs_season
    ADD CONSTRAINT one_season_a_number UNIQUE (club_id, number);
ALTER TABLE ONLY public.games_seat
    ADD CONSTRAINT one_seat_a_player UNIQUE (player_id, room_id);
ALTER TABLE ONLY public.games_standing
    ADD CONSTRAINT one_standing_a_period UNIQUE (board, period, player_id);
ALTER TABLE ONLY public.tournaments_table
    ADD CONSTRAINT one_table UNIQUE (tournament_id, round, number, leg);
ALTER TABLE ONLY public.games_solotally
    ADD CONSTRAINT one_tally_a_level UNIQUE (player_id, board, level);
ALTER TABLE ONLY public.games_lineuptally
    ADD CONSTRAINT one_tally_a_party UNIQUE (lineup, party);
ALTER TABLE ONLY public.daily_entry
    ADD CONSTRAINT one_try_a_deal UNIQUE (player_id, deal_id);
ALTER TABLE ONLY public.puzzles_attempt
    ADD CONSTRAINT puzzles_attempt_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.server_keptkey
    ADD CONSTRAINT server_keptkey_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tournaments_entrant
    ADD CONSTRAINT tournaments_entrant_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tournaments_table
    ADD CONSTRAINT tournaments_table_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tournaments_table
    ADD CONSTRAINT tournaments_table_room_id_key UNIQUE (room_id);
ALTER TABLE ONLY public.tournaments_tournament
    ADD CONSTRAINT tournaments_tournament_code_key UNIQUE (code);
ALTER TABLE ONLY public.tournaments_tournament
    ADD CONSTRAINT tournaments_tournament_pkey PRIMARY KEY (id);
CREATE INDEX accounts_seatlink_digest_f566e83c_like ON public.accounts_seatlink USING btree (digest varchar_pattern_ops);
CREATE INDEX accounts_seatlink_expires_at_f22b727c ON public.accounts_seatlink USING btree (expires_at);
CREATE INDEX accounts_seatlink_player_id_9616cad1 ON public.accounts_seatlink USING btree (player_id);
CREATE INDEX accounts_token_digest_0eb24d7b_like ON public.accounts_token USING btree (digest varchar_pattern_ops);
CREATE INDEX accounts_token_player_id_a36ea116 ON public.accounts_token USING btree (player_id);
CREATE INDEX auth_group_name_a6ea08ec_like ON public.auth_group USING btree (name varchar_pattern_ops);
CREATE INDEX auth_group_permissions_group_id_b120cbf9 ON public.auth_group_permissions USING btree (group_id);
CREATE INDEX auth_group_permissions_permission_id_84c5c92e ON public.auth_group_permissions USING btree (permission_id);
CREATE INDEX auth_permission_content_type_id_2f476e4b ON public.auth_permission USING btree (content_type_id);
CREATE INDEX club_results ON public.clubs_clubroom USING btree (club_id, counted_at);
CREATE INDEX club_tables ON public.clubs_clubroom USING btree (club_id, is_open, room_id);
CREATE INDEX club_tournaments ON public.tournaments_tournament USING btree (club_id, id);
CREATE INDEX clubs_club_code_b680a06c_like ON public.clubs_club USING btree (code varchar_pattern_ops);
CREATE INDEX clubs_clubroom_season_id_5f6a526f ON public.clubs_clubroom USING btree (season_id);
CREATE INDEX clubs_formercode_club_id_37a1e3be ON public.clubs_formercode USING btree (club_id);
CREATE INDEX clubs_formercode_code_6e1a3014_like ON public.clubs_formercode USING btree (code varchar_pattern_ops);
CREATE INDEX clubs_membership_player_id_5a6debda ON public.clubs_membership USING btree (player_id);
CREATE INDEX clubs_pairtally_other_id_8b53c125 ON public.clubs_pairtally USING btree (other_id);
CREATE INDEX clubs_pairtally_player_id_cf72b160 ON public.clubs_pairtally USING btree (player_id);
CREATE INDEX clubs_playertally_player_id_129e1785 ON public.clubs_playertally USING btree (player_id);
CREATE INDEX clubs_result_player_id_58b74368 ON public.clubs_result USING btree (player_id);
CREATE INDEX daily_boards ON public.daily_entry USING btree (deal_id, outcome, margin DESC, finished_at, id);
CREATE INDEX daily_latest ON public.daily_entry USING btree (player_id, id DESC);
CREATE INDEX django_admin_log_content_type_id_c4bce8eb ON public.django_admin_log USING btree (content_type_id);
CREATE INDEX django_admin_log_user_id_c564eba6 ON public.django_admin_log USING btree (user_id);
CREATE INDEX django_session_expire_date_a5c62663 ON public.django_session USING btree (expire_date);
CREATE INDEX django_session_session_key_c0390e0f_like ON public.django_session USING btree (session_key varchar_pattern_ops);
CREATE INDEX games_block_blocked_id_ccc62f26 ON public.games_block USING btree (blocked_id);
CREATE INDEX games_block_blocker_id_8a7cfde3 ON public.games_block USING btree (blocker_id);
CREATE INDEX games_chatline_author_id_2ab89b30 ON public.games_chatline USING btree (author_id);
CREATE INDEX games_chatline_room_id_b59ba388 ON public.games_chatline USING btree (room_id);
CREATE INDEX games_outboxentry_due_at_5fccdf79 ON public.games_outboxentry USING btree (due_at);
CREATE INDEX games_player_groups_group_id_902514b5 ON public.games_player_groups USING btree (group_id);
CREATE INDEX games_player_groups_player_id_6aea0e2d ON public.games_player_groups USING btree (player_id);
CREATE INDEX games_player_public_id_265a2f89_like ON public.games_player USING btree (public_id varchar_pattern_ops);
CREATE INDEX games_player_user_permissions_permission_id_94689206 ON public.games_player_user_permissions USING btree (permission_id);
CREATE INDEX games_player_user_permissions_player_id_e518f9e7 ON public.games_player_user_permissions USING btree (player_id);
CREATE INDEX games_player_username_ba62214b_like ON public.games_player USING btree (username varchar_pattern_ops);
CREATE INDEX games_pushsubscription_endpoint_8045280c_like ON public.games_pushsubscription USING btree (endpoint varchar_pattern_ops);
CREATE INDEX games_pushsubscription_player_id_d69d156d ON public.games_pushsubscription USING btree (player_id);
CREATE INDEX games_rating_player_id_b885bf12 ON public.games_rating USING btree (player_id);
CREATE INDEX games_report_line_id_dac8ccfb ON public.games_report USING btree (line_id);
CREATE INDEX games_report_reporter_id_cf44d5df ON public.games_report USING btree (reporter_id);
CREATE INDEX games_review_status_7457009f ON public.games_review USING btree (status);
CREATE INDEX games_review_status_7457009f_like ON public.games_review USING btree (status varchar_pattern_ops);
CREATE INDEX games_rivalry_rival_id_a8db8251 ON public.games_rivalry USING btree (rival_id);
CREATE INDEX games_room_code_ddf44f3b_like ON public.games_room USING btree (code varchar_pattern_ops);
CREATE INDEX games_solostanding_player_id_90ed0e9d ON public.games_solostanding USING btree (player_id);
CREATE INDEX games_standing_player_id_b023659c ON public.games_standing USING btree (player_id);
CREATE INDEX highest_level ON public.games_solostanding USING btree (board, strength DESC, wins DESC, player_id);
CREATE INDEX history ON public.games_matchscore USING btree (player_id, finished_at DESC, id);
CREATE INDEX kept_seats ON public.games_seat USING btree (invited_id) WHERE (invited_id IS NOT NULL);
CREATE INDEX lobby_pair_made_at_6db715ef ON public.lobby_pair USING btree (made_at);
CREATE INDEX lobby_pair_token_42ec9702_like ON public.lobby_pair USING btree (token varchar_pattern_ops);
CREATE INDEX lobby_savedrules_player_id_fb283877 ON public.lobby_savedrules USING btree (player_id);
CREATE INDEX lobby_seek_seen_at_460d218a ON public.lobby_seek USING btree (seen_at);
CREATE INDEX most_wins ON public.games_standing USING btree (board, period, wins DESC, played, player_id);
CREATE INDEX open_entries ON public.tournaments_entrant USING btree (player_id) WHERE is_open;
CREATE INDEX open_seats ON public.games_seat USING btree (player_id) WHERE is_open;
CREATE INDEX outbox_keys ON public.games_outboxentry USING btree (kind, key);
CREATE INDEX rated_history ON public.games_matchscore USING btree (player_id, board, finished_at DESC, id) WHERE (rating_after IS NOT NULL);
CREATE INDEX rated_rooms ON public.games_room USING btree (started_at) WHERE is_rated;
CREATE INDEX room_deadlines ON public.games_room USING btree (deadline) WHERE (deadline IS NOT NULL);
CREATE INDEX top_rating ON public.games_rating USING btree (board, mu DESC, player_id);
CREATE INDEX tournaments_entrant_player_id_c7b32fa0 ON public.tournaments_entrant USING btree (player_id);
CREATE INDEX tournaments_run ON public.tournaments_tournament USING btree (organiser_id, phase);
CREATE INDEX tournaments_tournament_code_150cab12_like ON public.tournaments_tournament USING btree (code varchar_pattern_ops);
CREATE INDEX tournaments_tournament_listed_until_02d7c437 ON public.tournaments_tournament USING btree (listed_until);
CREATE INDEX unfinished_rooms ON public.games_room USING btree (is_public, created_at) WHERE (finished_at IS NULL);
CREATE TRIGGER places_emptied_insert AFTER INSERT ON public.games_placecount FOR EACH ROW WHEN ((new.players <= 0)) EXECUTE FUNCTION public.places_emptied_insert();
CREATE TRIGGER places_emptied_update AFTER UPDATE ON public.games_placecount FOR EACH ROW WHEN ((new.players <= 0)) EXECUTE FUNCTION public.places_emptied_update();
CREATE TRIGGER places_games_rating_delete AFTER DELETE ON public.games_rating FOR EACH ROW WHEN (true) EXECUTE FUNCTION public.places_games_rating_delete();
CREATE TRIGGER places_games_rating_insert AFTER INSERT ON public.games_rating FOR EACH ROW WHEN (true) EXECUTE FUNCTION public.places_games_rating_insert();
CREATE TRIGGER places_games_rating_update AFTER UPDATE ON public.games_rating FOR EACH ROW WHEN (true) EXECUTE FUNCTION public.places_games_rating_update();
CREATE TRIGGER places_games_solostanding_delete AFTER DELETE ON public.games_solostanding FOR EACH ROW WHEN (true) EXECUTE FUNCTION public.places_games_solostanding_delete();
CREATE TRIGGER places_games_solostanding_insert AFTER INSERT ON public.games_solostanding FOR EACH ROW WHEN (true) EXECUTE FUNCTION public.places_games_solostanding_insert();
CREATE TRIGGER places_games_solostanding_update AFTER UPDATE ON public.games_solostanding FOR EACH ROW WHEN (true) EXECUTE FUNCTION public.places_games_solostanding_update();
CREATE TRIGGER places_games_standing_delete AFTER DELETE ON public.games_standing FOR EACH ROW WHEN (true) EXECUTE FUNCTION public.places_games_standing_delete();
CREATE TRIGGER places_games_standing_insert AFTER INSERT ON public.games_standing FOR EACH ROW WHEN (true) EXECUTE FUNCTION public.places_games_standing_insert();
CREATE TRIGGER places_games_standing_update AFTER UPDATE ON public.games_standing FOR EACH ROW WHEN (true) EXECUTE FUNCTION public.places_games_standing_update();
CREATE TRIGGER places_player AFTER UPDATE OF is_active ON public.games_player FOR EACH ROW WHEN ((old.is_active <> new.is_active)) EXECUTE FUNCTION public.places_player();
ALTER TABLE ONLY public.accounts_seatlink
    ADD CONSTRAINT accounts_seatlink_player_id_9616cad1_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.accounts_token
    ADD CONSTRAINT accounts_token_player_id_a36ea116_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissio_permission_id_84c5c92e_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_b120cbf9_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_2f476e4b_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_clubroom
    ADD CONSTRAINT clubs_clubroom_club_id_d647a52b_fk_clubs_club_id FOREIGN KEY (club_id) REFERENCES public.clubs_club(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_clubroom
    ADD CONSTRAINT clubs_clubroom_room_id_ecb4f4e8_fk_games_room_id FOREIGN KEY (room_id) REFERENCES public.games_room(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_clubroom
    ADD CONSTRAINT clubs_clubroom_season_id_5f6a526f_fk_clubs_season_id FOREIGN KEY (season_id) REFERENCES public.clubs_season(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_formercode
    ADD CONSTRAINT clubs_formercode_club_id_37a1e3be_fk_clubs_club_id FOREIGN KEY (club_id) REFERENCES public.clubs_club(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_membership
    ADD CONSTRAINT clubs_membership_club_id_97a3b9ae_fk_clubs_club_id FOREIGN KEY (club_id) REFERENCES public.clubs_club(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_membership
    ADD CONSTRAINT clubs_membership_player_id_5a6debda_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_pairtally
    ADD CONSTRAINT clubs_pairtally_club_id_12e848bd_fk_clubs_club_id FOREIGN KEY (club_id) REFERENCES public.clubs_club(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_pairtally
    ADD CONSTRAINT clubs_pairtally_other_id_8b53c125_fk_games_player_id FOREIGN KEY (other_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_pairtally
    ADD CONSTRAINT clubs_pairtally_player_id_cf72b160_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_playertally
    ADD CONSTRAINT clubs_playertally_club_id_db3c1cf6_fk_clubs_club_id FOREIGN KEY (club_id) REFERENCES public.clubs_club(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_playertally
    ADD CONSTRAINT clubs_playertally_player_id_129e1785_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_result
    ADD CONSTRAINT clubs_result_player_id_58b74368_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_result
    ADD CONSTRAINT clubs_result_table_id_922b588c_fk_clubs_clubroom_room_id FOREIGN KEY (table_id) REFERENCES public.clubs_clubroom(room_id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.clubs_season
    ADD CONSTRAINT clubs_season_club_id_02e4e2a2_fk_clubs_club_id FOREIGN KEY (club_id) REFERENCES public.clubs_club(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.daily_entry
    ADD CONSTRAINT daily_entry_deal_id_dd5726d4_fk_daily_dailydeal_id FOREIGN KEY (deal_id) REFERENCES public.daily_dailydeal(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.daily_entry
    ADD CONSTRAINT daily_entry_player_id_a9bd8b83_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.daily_entry
    ADD CONSTRAINT daily_entry_room_id_626b8f80_fk_games_room_id FOREIGN KEY (room_id) REFERENCES public.games_room(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.daily_levelmargin
    ADD CONSTRAINT daily_levelmargin_deal_id_95813c91_fk_daily_dailydeal_id FOREIGN KEY (deal_id) REFERENCES public.daily_dailydeal(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.daily_margincount
    ADD CONSTRAINT daily_margincount_deal_id_59ada4d4_fk_daily_dailydeal_id FOREIGN KEY (deal_id) REFERENCES public.daily_dailydeal(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.daily_streak
    ADD CONSTRAINT daily_streak_player_id_13c9b1ce_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_content_type_id_c4bce8eb_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_user_id_c564eba6_fk_games_player_id FOREIGN KEY (user_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_block
    ADD CONSTRAINT games_block_blocked_id_ccc62f26_fk_games_player_id FOREIGN KEY (blocked_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_block
    ADD CONSTRAINT games_block_blocker_id_8a7cfde3_fk_games_player_id FOREIGN KEY (blocker_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_careertally
    ADD CONSTRAINT games_careertally_player_id_e5c7fd3a_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_chatline
    ADD CONSTRAINT games_chatline_author_id_2ab89b30_fk_games_player_id FOREIGN KEY (author_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_chatline
    ADD CONSTRAINT games_chatline_room_id_b59ba388_fk_games_room_id FOREIGN KEY (room_id) REFERENCES public.games_room(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_matchscore
    ADD CONSTRAINT games_matchscore_player_id_93075645_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_matchscore
    ADD CONSTRAINT games_matchscore_room_id_eefe6758_fk_games_room_id FOREIGN KEY (room_id) REFERENCES public.games_room(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_move
    ADD CONSTRAINT games_move_room_id_6ae9fcd9_fk_games_room_id FOREIGN KEY (room_id) REFERENCES public.games_room(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_player_groups
    ADD CONSTRAINT games_player_groups_group_id_902514b5_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_player_groups
    ADD CONSTRAINT games_player_groups_player_id_6aea0e2d_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_player_user_permissions
    ADD CONSTRAINT games_player_user_pe_permission_id_94689206_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_player_user_permissions
    ADD CONSTRAINT games_player_user_pe_player_id_e518f9e7_fk_games_pla FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_pushsubscription
    ADD CONSTRAINT games_pushsubscription_player_id_d69d156d_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_ratedmeeting
    ADD CONSTRAINT games_ratedmeeting_player_id_75ec7706_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_ratedmeeting
    ADD CONSTRAINT games_ratedmeeting_rival_id_1f8fa628_fk_games_player_id FOREIGN KEY (rival_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_rating
    ADD CONSTRAINT games_rating_player_id_b885bf12_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_report
    ADD CONSTRAINT games_report_line_id_dac8ccfb_fk_games_chatline_id FOREIGN KEY (line_id) REFERENCES public.games_chatline(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_report
    ADD CONSTRAINT games_report_reporter_id_cf44d5df_fk_games_player_id FOREIGN KEY (reporter_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_review
    ADD CONSTRAINT games_review_room_id_a2ed7550_fk_games_room_id FOREIGN KEY (room_id) REFERENCES public.games_room(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_rivalry
    ADD CONSTRAINT games_rivalry_player_id_c5eea4fb_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_rivalry
    ADD CONSTRAINT games_rivalry_rival_id_a8db8251_fk_games_player_id FOREIGN KEY (rival_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_room
    ADD CONSTRAINT games_room_follows_id_000ce8a1_fk_games_room_id FOREIGN KEY (follows_id) REFERENCES public.games_room(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_round
    ADD CONSTRAINT games_round_room_id_c4d99d39_fk_games_room_id FOREIGN KEY (room_id) REFERENCES public.games_room(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_roundscore
    ADD CONSTRAINT games_roundscore_room_id_be05ad36_fk_games_room_id FOREIGN KEY (room_id) REFERENCES public.games_room(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_seat
    ADD CONSTRAINT games_seat_invited_id_1cd9f72c_fk_games_player_id FOREIGN KEY (invited_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_seat
    ADD CONSTRAINT games_seat_player_id_15ebc6ad_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_seat
    ADD CONSTRAINT games_seat_room_id_900df056_fk_games_room_id FOREIGN KEY (room_id) REFERENCES public.games_room(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_solostanding
    ADD CONSTRAINT games_solostanding_player_id_90ed0e9d_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_solotally
    ADD CONSTRAINT games_solotally_player_id_f4184de8_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_standing
    ADD CONSTRAINT games_standing_player_id_b023659c_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_stuckroom
    ADD CONSTRAINT games_stuckroom_room_id_fd171a20_fk_games_room_id FOREIGN KEY (room_id) REFERENCES public.games_room(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.lobby_pair
    ADD CONSTRAINT lobby_pair_friend_id_e01eadf3_fk_games_player_id FOREIGN KEY (friend_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.lobby_pair
    ADD CONSTRAINT lobby_pair_host_id_aacccc34_fk_games_player_id FOREIGN KEY (host_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.lobby_savedrules
    ADD CONSTRAINT lobby_savedrules_player_id_fb283877_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.lobby_seek
    ADD CONSTRAINT lobby_seek_player_id_bbf73416_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.puzzles_attempt
    ADD CONSTRAINT puzzles_attempt_player_id_92e4f5f7_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.tournaments_entrant
    ADD CONSTRAINT tournaments_entrant_player_id_c7b32fa0_fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.tournaments_entrant
    ADD CONSTRAINT tournaments_entrant_tournament_id_4e9f2a0f_fk_tournamen FOREIGN KEY (tournament_id) REFERENCES public.tournaments_tournament(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.tournaments_table
    ADD CONSTRAINT tournaments_table_room_id_c3d0d8e8_fk_games_room_id FOREIGN KEY (room_id) REFERENCES public.games_room(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.tournaments_table
    ADD CONSTRAINT tournaments_table_tournament_id_0f4b1fb0_fk_tournamen FOREIGN KEY (tournament_id) REFERENCES public.tournaments_tournament(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.tournaments_tournament
    ADD CONSTRAINT tournaments_tournament_club_id_de87b47a_fk_clubs_club_id FOREIGN KEY (club_id) REFERENCES public.clubs_club(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.tournaments_tournament
    ADD CONSTRAINT tournaments_tournament_organiser_id_03c16388_fk_games_player_id FOREIGN KEY (organiser_id) REFERENCES public.games_player(id) DEFERRABLE INITIALLY DEFERRED;
