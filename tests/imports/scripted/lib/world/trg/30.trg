#3000
Arithmetic and precedence~
2 c 100
xsums~
eval v 2 + 3 * 4
%echo% Sum 1 is [%v%].
eval v 10 - 3 - 2
%echo% Sum 2 is [%v%].
eval v 100 / 10 / 5
%echo% Sum 3 is [%v%].
eval v 2 * 6 / 4
%echo% Sum 4 is [%v%].
eval v -5 + 3
%echo% Sum 5 is [%v%].
eval v (0 - 7) / 2
%echo% Sum 6 is [%v%].
eval v 7 / 0
%echo% Sum 7 is [%v%].
eval v (2 + 3) * 4
%echo% Sum 8 is [%v%].
eval v 3 apples + 4 pears
%echo% Sum 9 is [%v%].
eval v 2147483647 + 1
%echo% Sum 10 is [%v%].
eval v 1 + 2 == 3
%echo% Sum 11 is [%v%].
eval v 3 > 2 > 1
%echo% Sum 12 is [%v%].
eval v 1 || 0 && 0
%echo% Sum 13 is [%v%].
eval v 5 * -2
%echo% Sum 14 is [%v%].
~
#3001
Comparing texts~
2 c 100
xtexts~
eval v Fern == fERN
%echo% Sum 1 is [%v%].
eval v ash != elm
%echo% Sum 2 is [%v%].
eval v ash < elm
%echo% Sum 3 is [%v%].
eval v ash >= elm
%echo% Sum 4 is [%v%].
eval v elm >= ash
%echo% Sum 5 is [%v%].
eval v 10 > 9
%echo% Sum 6 is [%v%].
eval v 10a > 9a
%echo% Sum 7 is [%v%].
eval v 007 == 7
%echo% Sum 8 is [%v%].
eval v bracken /= RACK
%echo% Sum 9 is [%v%].
eval v rack /= bracken
%echo% Sum 10 is [%v%].
eval v moss /=
%echo% Sum 11 is [%v%].
eval v !moss
%echo% Sum 12 is [%v%].
eval v !0
%echo% Sum 13 is [%v%].
eval v !007
%echo% Sum 14 is [%v%].
eval v "a-b" == "a-b"
%echo% Sum 15 is [%v%].
eval v "a" == a
%echo% Sum 16 is [%v%].
eval v well-worn
%echo% Sum 17 is [%v%].
eval v aab /= ab
%echo% Sum 18 is [%v%].
~
#3002
What is true~
2 c 100
xtruth~
set agent 007
if %agent%
  %echo% A leading nought is true.
elseif !%agent%
  %echo% A leading nought is false.
else
  %echo% A leading nought is neither.
end
IF %nothing% ==
  %echo% Nothing is nothing.
END
if (1 && (0 || moss)) && !(2 < 1)
  %echo% Brackets hold.
end
if 0
  %echo% Not this.
else if 0
  %echo% Else ignores its tail.
end
end
%echo% A spare end is harmless.
halt
%echo% Past the halt.
~
#3003
Switches~
2 c 100
xswitch~
set n 0
while %n% < 5
  eval n %n% + 1
  set seen
  switch %n%
    case 1
    set seen one
    case 2
    set seen %seen% two
    break
    case %n%
    set seen variable
    break
    case 3
    switch moss
      case MOSS
      set seen inner
      break
    done
    set seen %seen% outer
    break
    default
    set seen default
    case 5
    set seen %seen% five
  done
  %echo% Case %n% gives [%seen%].
done
~
#3004
A hundred turns are allowed~
2 c 100
xloops~
set n 0
while %n% < 100
  eval n %n% + 1
done
%echo% The loop reached %n%.
~
#3005
Loops within loops~
2 c 100
xnest~
set total 0
set i 0
while %i% < 10
  set j 0
  while %j% < 10
    eval j %j% + 1
    eval total %total% + 1
  done
  eval i %i% + 1
done
while 1
  break
done
%echo% The total is %total%.
~
#3006
An endless loop is cut short~
2 c 100
xendless~
set turns 0
while 1
  eval turns %turns% + 1
  global turns
done
%echo% Past the loop.
~
#3007
Count the turns~
2 c 100
xturns~
%echo% It took %turns% turns.
~
#3008
Fields of texts~
2 c 100
xfields~
%echo% First [%arg.car%], rest [%arg.cdr%], length %arg.strlen%.
%echo% Second [%arg.cdr.car%], raised [%arg.toupper%].
%echo% Contains %arg.contains(GREEN)%.
%echo% Third letter %arg.charat(3)%.
%echo% Twice %arg.contains(tall)% %arg.contains(reed)%.
%echo% Empty chain [%arg.cdr.cdr.cdr.strlen%].
set pair jet-black crow
%echo% Chained sum [%pair.car.strlen%].
extract word 2 %arg%
dg_letter letter 4 %arg%
extract word 0 %arg%
%echo% Extracted %word% and %letter%.
set short l
set other ex
set third bow
set fourth sac
set fifth re
%echo% Commands [%short.mudcommand%] [%other.mudcommand%] [%third.mudcommand%] [%fourth.mudcommand%] [%fifth.mudcommand%].
%echo% Typed %cmd%.
~
#3009
Variables in variables~
2 c 100
xnames~
set colour2 russet
set n 2
set plain %%colour%n%%%
eval deep %%colour%n%%%
%echo% Set [%plain%], evaluated [%deep%], 50%% sure.
set Mixed 1 + 1
%echo% Set keeps [%mIXED%].
set to go 5
%echo% Filler [%to%] [%go%].
unset n
%echo% Unset [%n%].
set zero 0
eval again %zero.strlen% + %colour2.strlen%
%echo% Lengths %again%.
~
#3010
Globals, contexts and remotes~
2 c 100
xkeep~
context 7
set tally seven
global tally
context 8
%echo% In another context [%tally%].
set tally eight
global tally
%echo% As a field [%self.tally%].
context 7
%echo% Back in seven [%tally%].
context 0
set shared first
global shared
context 9
set shared second
global shared
context 0
%echo% Shared [%shared%].
set badge brass
remote badge %actor.id%
%echo% Badge %actor.badge%, kept %actor.varexists(badge)%.
set season spring
remote season %global%
%echo% Season %global.season%.
makeuid hen mob hen
remote badge %hen.id%
%echo% A mobile with no script keeps [%hen.badge%].
~
#3011
Forget~
2 c 100
xforget~
%echo% Later [%tally%] [%shared%] [%actor.badge%].
rdelete badge %actor.id%
unset shared
%echo% Deleted [%shared%] %actor.varexists(badge)%.
~
#3012
Forms of wait~
2 c 100
xwaits~
wait 5
%echo% Five pulses.
wait 2 sec
%echo% Two seconds.
wait 2s
%echo% Two more.
wait 1 t
%echo% An hour.
~
#3013
Names in messages~
2 c 100
xmarks~
%send% %actor% See ~hen, |hen egg, &hen, *hen and ^hen.
%send% %actor% See ~%actor.name%, |%actor.name% hat, &%actor.name% and ^%actor.name%.
%send% %actor% See ~nobody, |nobody, &nobody, ^nobody, `chest and `nothing.
%send% %actor% Stars \*, and \a slash.
%echo% A room leaves ~hen and *hen alone.
~
#3014
Loading and lists~
2 c 100
xthings~
%load% obj 3001 %actor%
%load% obj 3002 %actor%
set top %actor.inventory%
%echo% On top is %top.shortdesc%, then %top.next_in_list.shortdesc%.
%echo% A chain keeps its brackets: %actor.inventory(3001).vnum%.
%load% obj 3001 in chest
makeuid box obj chest
%echo% The %box.type% has %box.count(3001)%.
%echo% It weighs %top.weight%, costs %top.cost% and has %top.val0%.
%load% mob 3003
%echo% First here is %self.people.name%, of %people.3001%.
%echo% There are %findmob.3001(3003)% porters.
%purge% %lastloaded%
%purge% %top%
%purge% %actor.inventory(3001)%
wait 1
%echo% Left are %people.3001% and [%actor.inventory%].
makeuid again %actor.id%
%echo% By number %again.name%, player %again.is_pc%, vnum %again.vnum%.
%echo% Room %self.vnum%, %self.name%, %self.sector%, zone %self.zonenumber%.
~
#3015
Changing a player~
2 c 100
xbody~
set before %actor.gold%
nop %actor.gold(30)%
nop %actor.gold(-12)%
eval gained %actor.gold% - %before%
%echo% Gained %gained%.
nop %actor.str(40)%
%echo% Strength stops at %actor.str%.
nop %actor.align(5000)%
%echo% Alignment stops at %actor.align%.
set before %actor.hitp%
%damage% %actor% 3
eval lost %before% - %actor.hitp%
%echo% Lost %lost%.
%damage% %actor% %actor.hitp%
%damage% %actor% -30000
%echo% Still in %actor.room.vnum%.
set before %actor.con%
dg_affect %actor% con -2 3
eval lost %before% - %actor.con%
%echo% Frailer by %lost%.
dg_affect %actor% con off 1
eval lost %before% - %actor.con%
%echo% And now by %lost%.
dg_cast 'sanct' %actor%
%echo% Sheltered %actor.affect(sanct)%.
~
#3016
Doors~
2 c 100
xdoor~
%door% 3001 up room 3003
%door% 3001 up flags abc
%door% 3001 up key 3001
%echo% Up is [%self.up(bits)%].
%echo% It leads to %self.up(vnum)%.
%echo% Its key is %self.up(key)%.
%door% 3001 up flags a
%echo% Now it is [%self.up%].
%door% 3001 up purge
%echo% Now it is [%self.up%].
~
#3017
At a distance~
2 c 100
xfar~
%at% 3003 %load% obj 3001
%echo% The loft has %findobj.3003(3001)%.
%at% 3003 %purge% pebble
%echo% And then %findobj.3003(3001)%.
%at% 3002 %asound% A sound from next door.
%zoneecho% 3003 The whole zone hears.
%recho% 3001 3002 Two rooms hear.
%recho% 3002 3003 Two others hear.
%force% hen say Cluck.
~
#3018
Attached later~
2 c 100
xlate~
%echo% The late one answers.
wait 3 s
%echo% The late one goes on.
~
#3019
Attach~
2 c 100
xattach~
attach 3018 %self.id%
%echo% Attached %self.hasattached(3018)%.
~
#3020
Detach~
2 c 100
xdetach~
detach 3018 %self.id%
%echo% Attached %self.hasattached(3018)%.
~
#3021
Let a command go on~
2 c 100
xboth~
%echo% The room passes.
return 0
~
#3022
A second for that command~
2 c 100
xboth~
%echo% The room has a second go.
~
#3023
Take it up~
0 c 100
xboth~
say The warden takes it.
~
#3024
A phrase~
0 d 0
good day~
say You said [%speech%].
wait 3 s
say That is all.
~
#3025
A list of words~
0 d 1
day "so long"~
say The second trigger hears.
~
#3026
See an act~
0 e 0
waves a flag~
say I saw %actor.name%.
~
#3027
A large bribe~
0 m 10
~
say A handsome %amount%.
~
#3028
A small bribe~
0 m 1
~
say A mere %amount%.
~
#3029
Receive~
0 j 100
~
if %object.vnum% == 3002
  say I do not want %object.shortdesc%.
  return 0
  %load% obj 3001
  say Instead I have %self.inventory.shortdesc%.
  mjunk pebble
  halt
end
wait 1
say Thanks for %object.shortdesc%.
%purge% %object%
~
#3030
Hand out things~
2 c 100
xkit~
%load% obj %arg% %actor%
~
#3031
Count things~
2 c 100
xhas~
%echo% Having %arg% is %actor.has_item(%arg%)%.
~
#3032
Eat~
1 s 100
~
%send% %actor% You %command% with care.
~
#3033
A mobile at work~
0 c 100
xchange~
%echo% I am ~self, and you are ~%actor.name%.
%at% 3003 %load% obj 3001
say From afar I loaded %findobj.3003(3001)%.
%load% obj 3001
%at% 3003 drop pebble
say From afar I dropped %findobj.3003(3001)%.
%transform% 3002
say Now I am %self.name%, number %self.vnum%.
%transform% 3001
say And again %self.name%.
~
#3034
Load~
1 n 100
~
%echo% The ring winks into being.
~
#3035
Wear~
1 j 100
~
%send% %actor% The ring tightens.
~
#3036
Remove~
1 l 100
~
if !%loose%
  %send% %actor% The ring sticks.
  set loose 1
  global loose
  return 0
end
~
#3037
Rub while worn~
1 c 1
rub~
%send% %actor% The ring hums for %self.worn_by.name%.
osetval 0 9
%send% %actor% Its value is %self.val0%.
~
#3038
Drop~
1 h 100
~
%send% %actor% The ring sighs at %self.carried_by.name%.
~
#3039
Get~
1 g 100
~
%send% %actor% The ring purrs.
~
#3040
Give~
1 i 100
~
%send% %actor% The ring refuses %victim.name%.
return 0
~
#3041
Burn down~
1 c 2
kindle~
otimer 1
%echo% The taper is lit.
~
#3042
Burn out~
1 f 100
~
%echo% The taper burns out.
%purge% self
~
#3043
Leave~
2 q 100
~
if %direction% == west
  %send% %actor% The west is barred.
  return 0
elseif %direction% == south
  %send% %actor% A gust takes you.
  %teleport% %actor% 3003
end
~
#3044
Where~
2 c 100
xwhere~
%echo% You are in the yard.
~
#3045
Enter~
2 g 100
~
wait 1
%echo% In comes %actor.name% from [%direction%].
~
#3046
Door~
2 r 100
~
%send% %actor% You may not %cmd% the %direction% door.
return 0
~
#3047
Drop~
2 h 100
~
%send% %actor% The floor swallows %object.shortdesc%.
%purge% %object%
~
#3048
Speech~
2 d 0
*~
%echo% The walls repeat [%speech%].
~
#3049
Greet~
0 gh 100
~
wait 3
say Welcome from the %direction%, %actor.name%.
~
#3050
Call the hen~
2 c 100
xcall~
%force% hen north
~
#3051
Leave~
0 q 100
~
%echo% The porter nods to the %direction%.
~
#3052
Enter, perhaps~
2 g 100
~
%echo% The loft notes %actor.name% in %actor.room.vnum% from [%direction%].
return 1
~
#3053
Send back~
2 c 100
xback~
%teleport% %actor% to 3001
~
#3054
The wrong way~
2 g 100
~
wait 1
%echo% The lane is reached.
~
#3055
Hand out things~
2 c 100
xkit~
%load% obj %arg% %actor%
%force% %actor% drop pebble
~
#3056
Load~
0 n 100
~
wait 1
say I am new here.
~
#3057
Death~
0 f 100
~
%echo% The moth is slain by %actor.name%.
%load% obj 3001
~
#3058
Bring a moth~
2 c 100
xmoth~
%load% mob 3004
~
#3059
Swat it~
2 c 100
xswat~
%damage% moth 500
~
#3060
Fight~
0 k 100
~
if !%met%
  say I fight %actor.name%.
  set met 1
  global met
end
~
#3061
Hurt~
0 l 100
~
if %met%
  %echo% The dummy falls apart.
  %purge% %self%
end
~
#3062
Bring a dummy~
2 c 100
xdummy~
%load% mob 3005
~
#3063
Cast~
2 p 100
~
%send% %actor% The yard smothers %spellname%, number %spell%.
return 0
~
#3064
Random~
2 b 100
~
if %self.people% && !%fallen%
  %echo% A leaf falls.
  set fallen 1
  global fallen
end
~
#3065
To the lane~
2 c 100
xlane~
nop %actor.skillset('magic missile' 100)%
%teleport% %actor% 3004
~
#3066
Bring a mark~
2 c 100
xmark~
%load% mob 3002
~
$~
